import json
import shutil
import unicodedata
from pathlib import Path

import pytest
import spacy

from zh_pipeline.cli.app import run

EXAMPLES = Path(__file__).parents[2] / "examples" / "phrases"
BANK, FLOOD = "中央銀行\tNgân hàng trung ương\t", "洪水\tlũ lụt\t"
FRENCH = "La banque centrale a annoncé hier que la croissance du pays atteindra 7% cette année."


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    def call(*arguments, status=0):
        result = run(["phrases", "-q", *arguments])
        printed = capsys.readouterr()
        assert result == status, printed.err
        return printed

    return call


def test_folders_pair_by_content_and_the_rest_is_listed(cli):
    Path("vi/bong-da.txt").write_text("Đội bóng đã thắng trận chung kết tối qua.", "utf-8")
    out, err = cli("zh", "vi", "-f", "tsv")
    assert BANK in out
    assert FLOOD in out
    [warning] = err.splitlines()
    assert "bong-da.txt: no counterpart" in warning


def test_names_come_first_unless_they_mislead(cli):
    Path("vi/kinh-te.txt").rename("vi/typhoon.vi.txt")
    Path("vi/bao-so-3.txt").rename("vi/economy.vi.txt")
    out, err = cli("zh", "vi")
    assert (out, err.count("no sentence has a counterpart")) == ("", 2)
    assert BANK in cli("zh", "vi", "--by-content", "-f", "tsv").out


def test_files_as_users_save_them(cli):
    clean = cli("zh", "vi", "-f", "moses").out
    for name, encoding in ("economy", "big5"), ("typhoon", "gb18030"):
        path = Path(f"zh/{name}.txt")
        path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    for path in Path("vi").iterdir():
        path.write_text(unicodedata.normalize("NFD", path.read_text("utf-8")), "utf-16")
    assert cli("zh", "vi", "-f", "moses").out == clean != ""


def test_jsonl_has_a_row_for_each_row(cli):
    rows = [
        {"id": "a", "zh": ["大雨造成嚴重的洪水。"], "vi": ["Mưa lớn gây ra lũ lụt nghiêm trọng."]},
        {"id": 7, "zh": "", "vi": "Xin chào."},
        {"id": "c", "zh": "大雨造成嚴重的洪水。", "en": "Heavy rain caused serious flooding."},
    ]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    out, err = cli("in.jsonl", "-f", "jsonl")
    a, empty, c = map(json.loads, out.splitlines())
    assert [row["id"] for row in (a, empty, c)] == ["a", 7, "c"]
    assert ("大雨", "Mưa lớn") in [(pair["zh"], pair["vi"]) for pair in a["pairs"]]
    assert ("大雨", "Heavy rain") in [(pair["zh"], pair["en"]) for pair in c["pairs"]]
    assert empty["pairs"] == []
    assert "in.jsonl:2: the Chinese side is empty" in err


def test_an_aligned_table(cli):
    Path("in.tsv").write_text("中央銀行調降利率。\tNgân hàng trung ương giảm lãi suất.\n", "utf-8")
    assert BANK in cli("in.tsv", "-f", "tsv").out


def test_a_model_brings_its_threshold_and_an_option_overrules_it(cli):
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_phrase_aligner", config={"threshold": 0.999})
    nlp.to_disk("strict")
    strict, usual, overruled = (
        cli("zh", "vi", "-f", "tsv", *options).out
        for options in (["--model", "strict"], [], ["--model", "strict", "--threshold", "0.85"])
    )
    assert 0 < len(strict) < len(usual)
    assert overruled == usual


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vi zh", "vi: its files are not in Chinese"),
        ("zh fr", "fr: its files are neither in Vietnamese nor in English"),
        ("zh zh", "zh: its files are neither in Vietnamese nor in English"),
        ("zh empty", "empty: the folder is empty"),
        ("zh broken", "a.docx"),
        ("zh/economy.txt fr/a.txt", "a.txt: the other side is neither"),
        ("vi/kinh-te.txt zh/economy.txt", "economy.txt: the texts are in the wrong order"),
        ("zh/economy.txt --by-content", "--by-content needs two folders"),
    ],
)
def test_bad_input_is_named_in_one_line(cli, arguments, message):
    for folder in "fr", "empty", "broken":
        Path(folder).mkdir()
    Path("fr/a.txt").write_text(FRENCH, "utf-8")
    Path("broken/a.docx").write_bytes(b"PK\x03\x04 cut short")
    [line] = cli(*arguments.split(), "-o", "out.tsv", status=1).err.splitlines()
    assert message in line
    assert not Path("out.tsv").exists()
