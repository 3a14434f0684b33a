import json

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import Upload
from zh_pipeline.formats.transcripts.reader import read_cues, read_sentences
from zh_pipeline.formats.transcripts.writers import transcript_writer
from zh_pipeline.speech.transcript import Cue

SRT = """1
00:00:01,000 --> 00:00:02,500 X1:0 X2:9
{\\an8}<font color="red"><i>會議</i></font>開始

2
01:00:03,000 --> 01:00:04,000
a < b &amp; c
1984
"""
VTT = """WEBVTT - 標題
Kind: captions

STYLE
::cue { color: red }

第一段
00:01.000 --> 00:02.500 align:middle
<c.yellow><ruby>會<rt>huì</rt></ruby>議</c><00:00:02.000>開始

NOTE 這不是
講出來的話

第二段
01:00:03.000 --> 01:00:04.000
a &lt; b &amp; c
1984
"""
ASS = """[Script Info]
Title: 標題

[V4+ Styles]
Style: Default,Arial,not a size

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,1:00:03.00,1:00:04.00,Default,NTP,0,0,0,,a < b & c\\N1984
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,註解
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\p1}m 0 0 l 9 9{\\p0}
Dialogue: 0,0:00:01.00,0:00:02.50,Default,,0,0,0,,{\\pos(1,2)\\k20}會議{\\b1}開始
"""
CUES = [Cue("會議開始", 1, 2.5), Cue("a < b & c\n1984", 3603, 3604)]
SEGMENTS = [{"text": f" {c.text}", "start": c.start, "end": c.end} for c in CUES]
FILES = {
    "a.srt": SRT,
    "a.VTT": VTT,
    "a.ass": ASS,
    "misnamed.srt": ASS,
    "double spaced.srt": SRT.replace("\n", "\n\n").replace("c\n\n", "c\n"),
    "no blank lines.srt": SRT.replace("\n\n", "\n"),
    "whisper.json": json.dumps({"text": "", "segments": SEGMENTS}),
    "list.json": json.dumps(SEGMENTS),
    "cpp.json": json.dumps(
        {
            "transcription": [
                {"text": c.text, "offsets": {"from": c.start * 1000, "to": c.end * 1000}}
                for c in CUES
            ]
        }
    ),
    "transformers.json": json.dumps(
        {"chunks": [{"text": c.text, "timestamp": [c.start, c.end]} for c in CUES]}
    ),
}


def read(name, text, encoding="utf-8"):
    return read_cues(Upload(name, text.encode(encoding)))


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_cues(name):
    assert read(name, FILES[name]) == read("unnamed", FILES[name].replace("[{", "[ {")) == CUES


@pytest.mark.parametrize("encoding", ["big5", "gbk", "utf-16", "utf-8-sig"])
def test_files_as_users_save_them(encoding):
    text = "我們今天要討論圖書館延長開放時間的提案"
    assert (
        read("a.srt", SRT.replace("開始", text).replace("\n", "\r\n"), encoding)[0].text
        == f"會議{text}"
    )


def test_speakers():
    vtt = "WEBVTT\n\n00:01.000 --> 00:03.000\n<v.loud 王 小明>你好</v>\n<v 李>再見\n"
    assert read_sentences(Upload("a.vtt", vtt.encode())) == [
        Cue("你好", 1, 2, "王 小明"),
        Cue("再見", 2, 3, "李"),
    ]
    assert read("a.ass", ASS.replace("NTP", "王"))[1].speaker == "王"
    assert read("a.json", json.dumps([SEGMENTS[0] | {"speaker": 0}]))[0].speaker == "0"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.srt", SRT.replace("01:00:04,000", "01:0x"), r"a\.srt:6: a damaged time"),
        ("a.srt", SRT[: SRT.index(" --> 01")], r"a\.srt:6: a damaged time"),
        ("a.srt", SRT.replace("01:00:04", "00:00:04"), r"a\.srt:6: this cue ends before"),
        ("a.vtt", VTT.replace("01:00:04", "x"), r"a\.vtt:15: a damaged time"),
        ("a.srt", "只有文字", "no subtitle times"),
        ("a.ass", ASS.replace("0:00:02.50", "soon"), r"a\.ass:12: a damaged line"),
        ("a.ass", ASS[:-45], r"a\.ass:12: a damaged line"),
        ("a.ass", "只有文字", r"no \[Events\]"),
        ("a.json", '{"text": "好"}', "not a Whisper transcript"),
        ("a.json", '{"segments": [\n{', r"a\.json:2: not valid JSON"),
        ("a.json", '[{"text": "好", "start": 1}]', "segment 1 needs"),
        ("a.json", '[{"text": 7, "start": 1, "end": NaN}]', "segment 1 needs"),
        ("a.json", '[{"text": "好", "start": 1, "end": 900000}]', "are its times seconds"),
    ],
    ids=range(13),
)
def test_bad_files_are_named(name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)


@pytest.mark.parametrize("name", ["a.srt", "a.vtt", "a.json"])
def test_a_saved_transcript_reads_back(tmp_path, name):
    said = [Cue("開會了。", 0.001, 2, "王"), Cue("A & B 都好。", 3599.999, 3700, "李")]
    (tmp_path / name).write_text("".join(transcript_writer(tmp_path / name)(said)), "utf-8")
    assert read_sentences(tmp_path / name) == said


@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
def test_text_stays_text(tmp_path, name):
    text = "<b>粗</b>\n\n00:00:01,000 --> 00:00:02,000"
    (cue,) = read(name, "".join(transcript_writer(tmp_path / name)([Cue(text, 5, 6)])))
    assert cue.start == 5 and "b>粗" in cue.text


def test_real_subtitles(corpora):
    paths = [
        p for p in (corpora / "speech" / "subtitles").rglob("*") if p.suffix in (".srt", ".vtt")
    ]
    assert len(paths) == 5
    for path in paths:
        sentences = read_sentences(path)
        text = "".join(sentence.text for sentence in sentences)
        assert " the " not in text and "-->" not in text and "（空气呼啸）" not in text
        assert all(s.start < s.end and len(s.text) < 200 and not s.speaker for s in sentences)
