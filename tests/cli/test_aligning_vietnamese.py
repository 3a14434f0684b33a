import json
import unicodedata
from pathlib import Path

import openpyxl
import pytest
from lxml import etree

from zh_pipeline.cli.app import run
from zh_pipeline.text.vietnamese import canonical

EXAMPLES = Path(__file__).parents[2] / "examples"
ZH, VI, EN = ((EXAMPLES / f"report.{code}.txt").read_text("utf-8") for code in ("zh", "vi", "en"))
SPELLINGS = [VI, canonical(VI), unicodedata.normalize("NFD", VI)]
MIXED = [{"id": "a", "zh": ZH, "vi": VI}, {"id": "b", "zh": ZH, "en": EN}]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, rows=(), status=0):
        Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        result, printed = run(arguments), capsys.readouterr()
        assert result == status, printed.err
        return printed.err if status else printed.out

    return call


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_language_of_a_document_is_found(cli):
    files = (str(EXAMPLES / f"report.{code}.txt") for code in ("zh", "vi"))
    [row] = rows_of(cli("align", *files, "-f", "jsonl"))
    uneven = [(b["zh"], b["vi"]) for b in row["beads"] if len(b["zh"]) * len(b["vi"]) != 1]
    assert uneven == [([2], [2, 3]), ([4, 5], [5])]


@pytest.mark.parametrize("command", ["align", "links", "glossary"])
def test_spellings_give_one_result_and_come_back_as_written(cli, command):
    assert len(set(SPELLINGS)) == 3
    results = []
    for text in SPELLINGS:
        printed = cli(command, "in.jsonl", "-f", "jsonl", rows=[{"zh": ZH, "vi": text}])
        rows = rows_of(printed)
        for row in rows:
            pieces = [row["vi"]] if command == "glossary" else row["vi"]
            assert all(piece in text for piece in pieces)
            row.pop("vi_offsets", None)
        results.append(canonical(json.dumps(rows, ensure_ascii=False)))
    assert len(set(results)) == 1
    assert len(results[0]) > 500


def test_mixed_rows_keep_their_keys_and_their_results(cli):
    for command in "align", "links":
        apart = "".join(cli(command, "in.jsonl", "-f", "jsonl", rows=[row]) for row in MIXED)
        assert cli(command, "in.jsonl", "-f", "jsonl", rows=MIXED) == apart
        assert ["vi" in row for row in rows_of(apart)] == [True, False]


def test_vietnamese_under_the_english_key_is_still_vietnamese(cli):
    right, wrong = (cli("links", "in.jsonl", rows=[{"zh": ZH, key: VI}]) for key in ("vi", "en"))
    assert right == wrong


def test_a_mixed_memory_labels_each_unit_and_can_be_read_again(cli):
    cli("align", "in.jsonl", "-o", "both.tmx", rows=MIXED)
    codes = etree.parse("both.tmx").xpath("//tuv/@xml:lang")
    assert list(dict.fromkeys(codes)) == ["zh-TW", "vi", "en"]
    entries = rows_of(cli("glossary", "both.tmx", "-f", "jsonl"))
    found = {(e["zh"], key, e[key]) for e in entries for key in ("en", "vi") if key in e}
    assert {("社會福利", "vi", "phúc lợi xã hội"), ("社會福利", "en", "social welfare")} <= found


def test_a_sheet_is_headed_by_its_language_and_read_back(cli):
    cli("align", "in.jsonl", "-o", "review.xlsx", rows=MIXED[:1])
    assert openpyxl.load_workbook("review.xlsx").active["B1"].value == "vi"
    assert all("vi" in row for row in rows_of(cli("links", "review.xlsx", "-f", "jsonl")))


def test_two_translations_in_one_row_need_a_choice(cli):
    rows = [{"zh": ["貓"], "en": ["cat"], "vi": ["mèo"]}]
    assert "in.jsonl:1: there is both" in cli("links", "in.jsonl", rows=rows, status=1)
    assert "mèo" in cli("links", "in.jsonl", "-f", "jsonl", "--language", "vi", rows=rows)
    assert "choose en or vi" in cli("links", "in.jsonl", "--language", "fr", rows=rows, status=1)


def test_a_vietnamese_glossary_teaches_the_vietnamese_lexicon(cli):
    Path("terms.tsv").write_text("中文\tTiếng Việt\n霧峰\tgấu trúc\n", "utf-8")
    rows = [{"zh": ["霧峰", "和", "柏翠"], "vi": ["sóc nâu", "và", "gấu trúc"]}]
    assert "0-2" not in cli("links", "in.jsonl", rows=rows)
    assert "0-2" in cli("links", "in.jsonl", "--glossary", "terms.tsv", rows=rows)
