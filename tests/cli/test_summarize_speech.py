import io
import json
import shutil
import sys
import wave
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from zh_pipeline.cli.app import run
from zh_pipeline.formats.summaries.digest import DIGEST_FORMATS, MARGIN, PAUSE, passages
from zh_pipeline.formats.transcripts.reader import read_sentences
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.recognizer import Recognizer
from zh_pipeline.speech.transcript import Cue
from zh_pipeline.training.speech.synthetic import write_wave

MEETING = Path(__file__).parents[2] / "examples" / "meeting.srt"
WITH_SOUND = ("meeting.srt", "--audio", "meeting.wav")


@pytest.fixture
def summarize(capsys, tmp_path, monkeypatch):
    """The recording is a tone whose pitch tells the time: 100 Hz, and 5 more each second."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(MEETING, ".")
    pitch = 100 + 5 * np.arange(43 * RATE) / RATE
    write_wave(Path("meeting.wav"), 0.3 * np.sin(2 * np.pi * pitch.cumsum() / RATE))

    def command(*arguments, status=0):
        assert run(["summarize", "-q", *map(str, arguments)]) == status
        output = capsys.readouterr()
        assert not status or output.err.count("\n") == 1
        return output.err if status else output.out + output.err

    return command


def chosen(summarize, *arguments):
    row = json.loads(summarize("meeting.srt", "-f", "jsonl", *arguments))
    return [Cue(*(s[field] for field in Cue._fields)) for s in row["sentences"] if s["selected"]]


def test_timed_text(summarize):
    assert summarize("meeting.srt", "--query", "經費", "--sentences", 1) == (
        "[00:26–00:33] 館長：夜間需要增加兩名館員和一名保全 一年的經費大約是一百八十萬元\n"
    )
    assert "一年的经费" in summarize("meeting.srt", "--ratio", 1, "--script", "Simplified")


def test_subtitles_from_a_pipe(summarize, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(MEETING.read_bytes())))
    assert summarize("-", "--input-format", "subtitles") == summarize("meeting.srt")


def test_srt_holds_the_chosen_sentences(summarize):
    summarize("meeting.srt", "--ratio", 1, "-o", "all.srt")
    assert read_sentences("all.srt") == chosen(summarize, "--ratio", 1)


def test_sections(summarize):
    row = json.loads(summarize("meeting.srt", "--sections", 2, "--sentences", 2, "-f", "jsonl"))
    first, second = row["sections"]
    assert (first["first"], first["last"] + 1) == (0, second["first"])
    assert (first["start"], second["end"], second["last"]) == (1, 42, len(row["sentences"]) - 1)
    assert first["summary"] + second["summary"] == row["summary"] and second["summary"]
    assert "圖書館" in "".join(first["keywords"]) and "圖書館" not in "".join(second["keywords"])
    assert summarize("meeting.srt", "--sections", 2, "--keywords", 0).startswith("## 1. 00:01–00:")


def test_a_long_talk_has_sections_unasked(summarize, corpora):
    talk = next((corpora / "speech" / "subtitles" / "cossig").glob("*.srt"))
    assert summarize(talk, "--keywords", 0).count("## ") > 1
    assert "## " not in summarize(talk, "--sections", 1)


def test_prosody_is_measured_at_each_sentences_time(summarize):
    for sentence in json.loads(summarize(*WITH_SOUND, "--prosody", "-f", "jsonl"))["sentences"]:
        middle = (sentence["start"] + sentence["end"]) / 2
        assert sentence["raw_prosody"]["pitch_mean"] == approx(100 + 5 * middle, abs=1)


def test_the_digest_holds_the_very_samples(summarize):
    summarize(*WITH_SOUND, "--sentences", 2, "--digest", "digest.wav")
    with wave.open("meeting.wav") as whole, wave.open("digest.wav") as part:
        source, digest = (np.frombuffer(w.readframes(-1), "<i2") for w in (whole, part))
    position = 0
    for start, end in passages(chosen(summarize, "--sentences", 2)):
        wanted = source[round(start * RATE) : round(end * RATE)]
        assert np.array_equal(digest[position:][400 : len(wanted) - 400], wanted[400:-400])
        position += len(wanted) + round(PAUSE * RATE)
    assert position == len(digest) + PAUSE * RATE


def test_passages_that_nearly_touch_are_joined():
    cues = [Cue("", 0, 2), Cue("", 2.5, 4), Cue("", 3, 3.5), Cue("", 9, 10)]
    assert passages(cues) == [(0, 4 + MARGIN), (9 - MARGIN, 10 + MARGIN)]


@pytest.mark.parametrize("suffix", DIGEST_FORMATS)
def test_each_digest_format(summarize, suffix):
    summarize(*WITH_SOUND, "--sentences", 1, "--digest", f"digest.{suffix}")
    (cue,) = chosen(summarize, "--sentences", 1)
    length = cue.end - cue.start + 2 * MARGIN
    assert Recording(f"digest.{suffix}").duration == approx(length, abs=0.15)


def test_a_recording_is_transcribed_and_saved(summarize, monkeypatch):
    heard = [Cue("图书馆延長开放。", 1, 3), Cue("好。", 4, 5)]
    monkeypatch.setattr(Recognizer, "__call__", lambda self, recording: iter(heard))
    summary = summarize("meeting.wav", "--save-transcript", "said.vtt")
    assert summary == "[00:01–00:03] 圖書館延長開放。\n" == summarize("said.vtt")
    assert "图书馆延长开放" in summarize("meeting.wav", "--script", "simplified")


def test_silence(summarize):
    write_wave(Path("silence.wav"), np.zeros(3 * RATE))
    message = summarize("silence.wav", "--digest", "digest.mp3", "-o", "summary.txt")
    assert "silence.wav: no speech was found" in message
    assert not Path("digest.mp3").exists() and Path("summary.txt").read_text() == ""


def test_the_page_keeps_text_as_text(summarize):
    segment = {"text": "<img src=x>開會了", "start": 1, "end": 2, "speaker": '"><i>'}
    Path("a.json").write_text(json.dumps([segment]))
    shutil.copy("meeting.wav", 'a"#b.wav')
    Path("pages").mkdir()
    summarize("a.json", "--audio", 'a"#b.wav', "-o", "pages/a.html")
    page = Path("pages/a.html").read_text("utf-8")
    assert "<img" not in page and "<i>" not in page and 'src="../a%22%23b.wav"' in page


@pytest.mark.parametrize("has_sound", [True, False])
def test_a_click_seeks_the_player(summarize, browser, has_sound):
    summarize(*WITH_SOUND[: 3 if has_sound else 1], "-o", "page.html")
    page = browser.new_page()
    page.goto(Path("page.html").absolute().as_uri())
    assert page.get_by_text("Choose the recording").is_visible() != has_sound
    if not has_sound:
        page.set_input_files("input", "meeting.wav")
    page.locator(".text span", has_text="一百八十萬").click()
    page.locator(".text .playing", has_text="一百八十萬").wait_for()
    assert 26.8 <= page.locator("audio").evaluate("player => player.currentTime") < 33.6
    page.close()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("meeting.srt --digest d.mp3", "add --audio"),
        ("meeting.wav --digest d.avi", "name a digest .mp3"),
        ("meeting.wav --digest meeting.wav", "would replace an input"),
        ("meeting.srt --audio meeting.wav --digest meeting.wav", "would replace an input"),
        ("meeting.wav --save-transcript t.doc", "name a transcript .srt"),
        ("meeting.wav --save-transcript no/t.srt", "no/t.srt: cannot write"),
        ("meeting.wav --save-transcript t.srt -o t.srt", "a file of their own"),
        ("meeting.wav --audio meeting.wav", "not with another recording"),
        ("meeting.srt --audio missing.wav", "missing.wav: no such file"),
        ("meeting.srt --audio short.wav", "runs to 00:42, but short.wav ends at 00:05"),
        ("meeting.srt meeting.wav -f srt", "for one recording"),
        ("meeting.srt --prosody", "--format jsonl"),
        ("meeting.srt --prosody -f jsonl", "prosody needs sound"),
        ("meeting.srt --sections 0", "auto, or a number"),
        ("meeting.srt --script pinyin", "traditional, simplified"),
        ("- --input-format audio", "name its file"),
    ],
)
def test_bad_options(summarize, arguments, message):
    write_wave(Path("short.wav"), np.zeros(5 * RATE))
    assert message in summarize(*arguments.split(), status=1)


def test_only_sound_needs_the_extra(summarize, monkeypatch):
    for module in ("av", "faster_whisper", "parselmouth"):
        monkeypatch.setitem(sys.modules, module, None)
    assert "圖書館" in summarize("meeting.srt")
    assert "zh-pipeline[speech]" in summarize("meeting.wav", status=1)
