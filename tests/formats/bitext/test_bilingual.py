import io
import textwrap
from pathlib import Path

import docx
import pytest

from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.documents import read_bitext
from zh_pipeline.formats.files import Upload

EXAMPLES = Path(__file__).parents[3] / "examples"
ZH, EN, VI = (
    (EXAMPLES / f"report.{code}.txt").read_text("utf-8").strip().split("\n\n")
    for code in ("zh", "en", "vi")
)


def sides(name, content, language=None):
    upload = Upload(name, content.encode() if isinstance(content, str) else content)
    [pair] = read_bitext(upload, None, language=language)
    return pair.zh.split("\n\n"), pair.other.split("\n\n")


def word_table(rows):
    document = docx.Document()
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize("other", [EN, VI], ids=["en", "vi"])
def test_columns_and_alternating_paragraphs(other):
    rows = list(zip(ZH, other, strict=True))
    numbered = [(str(n), b, a) for n, (a, b) in enumerate(rows)]
    files = {
        "lines.txt": "".join(f"{a}\n{b}\n" for a, b in rows),
        "translation-first.txt": "".join(f"{b}\n\n{a}\n\n" for a, b in rows),
        "halves.txt": "\n\n".join(ZH + other),
        "tabs.txt": "".join(f"{a}\t{b}\n" for a, b in rows),
        "quotes.md": "".join(f"{a}\n\n> {b}\n\n" for a, b in rows),
        "table.md": "|原文|譯文|\n|-|-|\n" + "".join(f"|{a}|{b}|\n" for a, b in rows),
        "table.html": "<table>" + "".join(f"<tr><td>{a}<td>{b}" for a, b in rows),
        "numbered.docx": word_table([("No.", "Source", "Target"), *numbered]),
    }
    for name, content in files.items():
        assert sides(name, content) == (ZH, other), name


def test_wrapped_lines_are_joined_within_a_language():
    lines = (textwrap.wrap(a, 30) + textwrap.wrap(b, 60) for a, b in zip(ZH, EN, strict=True))
    zh, en = sides("a.txt", "\n\n".join("\n".join(pair) for pair in lines))
    assert ("".join(zh), " ".join(en)) == ("".join(ZH), " ".join(EN))
    assert len(zh) + len(en) <= len(ZH) + len(EN) + 2


def test_mixed_paragraphs_and_numbers_take_their_turn():
    zh = ["我喜歡貓。", "用 Apple Watch Series 付", "2024", "台積電說好。", "再見。"]
    en = ["I like cats.", "Pay by watch", "2024", "TSMC (台積電) agreed.", "Goodbye."]
    assert sides("a.txt", "".join(f"{a}\n\n{b}\n\n" for a, b in zip(zh, en, strict=True))) == (
        zh,
        en,
    )


def test_three_columns_need_a_choice():
    table = word_table([("中文", "English", "Tiếng Việt"), *zip(ZH, EN, VI, strict=True)])
    assert sides("a.docx", table, VIETNAMESE) == (ZH, VI)
    with pytest.raises(InputError, match="--language"):
        sides("a.docx", table)


def test_bilingual_subtitles():
    cues = "1\n00:00:01,000 --> 00:00:02,000\n今天天氣很好\nIt is a fine day\n"
    assert sides("a.srt", cues) == (["今天天氣很好"], ["It is a fine day"])


@pytest.mark.parametrize("paragraphs", [[*ZH, "Annual Report"], EN, []])
def test_one_language_is_refused(paragraphs):
    with pytest.raises(InputError, match=r"a\.txt: name its translation too"):
        sides("a.txt", "\n\n".join(paragraphs))
