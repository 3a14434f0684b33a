import io
import sys

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.text import read_lines, read_text

TRADITIONAL = "台積電今天宣布在高雄興建新廠。\n約翰‧史密斯說：「很好～」\n"
SIMPLIFIED = "台积电今天宣布在高雄兴建新厂。\n约翰说：“很好。”\n"


@pytest.fixture
def save(tmp_path):
    def write(data):
        (tmp_path / "in.txt").write_bytes(data)
        return tmp_path / "in.txt"

    return write


@pytest.mark.parametrize("copies", [1, 5_000])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((TRADITIONAL, name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp950", "gb18030")),
        ("\ufeff" + SIMPLIFIED, "utf-16-be"),
        ("\ufeff" + SIMPLIFIED, "gb18030"),
        (SIMPLIFIED, "gbk"),
        ("我們今天在香港工作，佢哋喺度食緊嘢。\n", "big5hkscs"),
    ],
)
def test_saved_forms_read_alike(save, text, encoding, newline, copies):
    expected = text.removeprefix("\ufeff") * copies
    saved = text + expected[len(text.removeprefix("\ufeff")) :]
    assert read_text(save(saved.replace("\n", newline).encode(encoding))) == expected


@pytest.mark.parametrize(("text", "encoding"), [(TRADITIONAL, "cp950"), (SIMPLIFIED, "gbk")])
def test_a_few_characters_are_read_right_or_refused(save, text, encoding):
    read = 0
    for sample in (text[i : i + n] for n in (3, 5, 8) for i in range(12)):
        try:
            assert read_text(save(sample.encode(encoding))) == sample
            read += 1
        except InputError as error:
            assert "--encoding" in str(error)
    assert read >= 24


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_inside_a_character(save, encoding, shift):
    text = "a" * shift + "我们在大学里学中文。𠮷" * 8_000
    assert read_text(save(text.encode(encoding))) == text


def test_chinese_may_start_after_much_ascii(save):
    text = "plain\n" * 50_000 + TRADITIONAL
    assert read_text(save(text.encode("cp950"))) == text


@pytest.mark.parametrize("text", ["BM是什麼？", "MZ世代", "好\x1a", "é", "ID3標籤", "{\\rtf 中"])
def test_utf8_is_never_taken_for_something_else(save, text):
    assert read_text(save(text.encode())) == text


def test_a_named_encoding_stands_for_its_superset(save):
    assert read_text(save("€碁".encode("cp950")), "Big5") == "€碁"
    assert read_text(save("𠮷".encode("gb18030")), "gb2312") == "𠮷"


def test_stdin(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TRADITIONAL.encode("cp950"))))
    assert list(read_lines("-")) == TRADITIONAL.splitlines()


def test_lines_may_be_longer_than_a_block(save):
    lines = ["中" * 100_000, "", "文\u2028字"]
    assert list(read_lines(save("\n".join(lines).encode()))) == lines


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, r"in.txt: this is a binary file \(image/png\)"),
        (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj\n", None, "binary file"),
        (bytes(range(256)), None, "binary file"),
        (TRADITIONAL.encode() * 5_000 + b"\xff", None, "in.txt:10001: not valid text"),
        (TRADITIONAL.encode("cp950"), "utf-8", "in.txt:1: not valid text"),
        (b"a", "klingon", "unknown encoding"),
        (b"a", "base64", "unknown encoding"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files_are_refused(save, data, encoding, message):
    with pytest.raises(InputError, match=message):
        read_text(save(data), encoding)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "missing.txt", tmp_path):
        with pytest.raises(InputError, match=path.name):
            read_text(path)
