import json
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
import spacy
from lxml import etree, html
from translate.storage.tbx import tbxfile
from translate.storage.tmx import tmxfile

import zh_pipeline.alignment.component  # noqa: F401
from zh_pipeline.cli.app import run
from zh_pipeline.text.script import to_simplified

ROOT = Path(__file__).parents[2]
FILES = ["report.zh.txt", "report.en.txt"]
TITLE = ("海港市社會福利年度報告", "Harbour City Annual Report on Social Welfare")
HOSTILE = {"id": "<i>", "zh": ["=貓&<script>\x01"], "en": ["=cat&<script>\x01"]}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in FILES:
        shutil.copy(ROOT / "examples" / name, name)
    shutil.copy(ROOT / "corpus/sample/alignment/dev.jsonl", "story.jsonl")


@pytest.fixture
def cli(capsys):
    def call(*arguments, status=0):
        result = run(arguments)
        printed = capsys.readouterr()
        assert result == status, printed.err
        return printed

    return call


def write_rows(*rows):
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return "in.jsonl"


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_table(cli):
    assert TITLE[0] in cli("align", *FILES).out.splitlines()[2]


def test_jsonl_keeps_ids_and_rows_even_when_one_is_empty(cli):
    [story] = rows_of(Path("story.jsonl").read_text("utf-8"))
    raw = {"id": 7, "zh": " 我喜歡貓。", "en": "I like cats."}
    printed = cli(
        "align", write_rows(story, {"id": "x", "zh": "貓。", "en": ""}, raw), "-f", "jsonl"
    )
    first, second, third = rows_of(printed.out)
    assert [{"zh": b["zh"], "en": b["en"]} for b in first["beads"]] == story["beads"]
    assert (second["id"], second["beads"]) == ("x", [{"zh": [0], "en": [], "confidence": 0.0}])
    assert "in.jsonl:2: the translation is empty" in printed.err
    assert (third["id"], third["zh"], third["zh_offsets"]) == (7, ["我喜歡貓。"], [[1, 6]])


@pytest.mark.parametrize(("convert", "code"), [(str, "zh-TW"), (to_simplified, "zh-CN")])
def test_another_library_reads_the_tmx(cli, convert, code):
    Path("zh.txt").write_text(convert(Path(FILES[0]).read_text("utf-8")), "utf-8")
    sides = {code: convert(TITLE[0]), "en": TITLE[1]}
    for source, target in (code, "en"), ("en", code):
        cli("align", "zh.txt", FILES[1], "-o", "out.tmx", "--source-language", source)
        units = tmxfile.parsefile("out.tmx").units
        assert len(units) == 14
        assert (units[0].source, units[0].target) == (sides[source], sides[target])
        tree = etree.parse("out.tmx")
        assert tree.xpath("/tmx/header/@srclang") == [source]
        assert tree.xpath("//tu[1]/tuv/@xml:lang") == [source, target]


def test_a_corrected_sheet_becomes_tmx(cli):
    Path(FILES[1]).write_text(Path(FILES[1]).read_text().split("\n\n", 2)[2])
    cli("align", *FILES, "-o", "out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    sheet = book.active
    assert [cell.value for cell in sheet[2]][::3] == [TITLE[0], "unaligned"]
    assert (sheet["A2"].fill.fill_type, sheet.cell(sheet.max_row, 1).fill.fill_type) == (
        "solid",
        None,
    )
    sheet["B2"] = "Annual Report"
    book.save("out.xlsx")
    assert "unaligned segments: 3" in cli("align", "out.xlsx", "-o", "out.tmx").err
    units = tmxfile.parsefile("out.tmx").units
    assert (len(units), units[0].source, units[0].target) == (11, TITLE[0], "Annual Report")


def test_doubtful_beads_are_marked_or_parted(cli):
    [row] = rows_of(Path("story.jsonl").read_text("utf-8"))
    row["en"].insert(5, "Hm.")
    page = html.fromstring(cli("align", write_rows(row), "-f", "html").out)
    assert page.xpath("//tr[@class='doubtful']") and page.xpath("//tr[@class='sure']")
    strict = cli("align", "in.jsonl", "-f", "tsv", "--min-confidence", "0.8").out
    cells = [line.split("\t") for line in strict.splitlines()]
    assert "".join(row[0] for row in cells) == "".join(row["zh"])
    assert all(float(row[2]) >= 0.8 for row in cells if row[0] and row[1])


def test_text_stays_text(cli):
    path = write_rows(HOSTILE)
    cli("align", path, "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=貓&<script>\ufffd", "s")
    assert cli("align", path, "-f", "tsv").out.startswith("'=貓")
    [unit] = tmxfile.parsestring(cli("align", path, "-f", "tmx").out.encode()).units
    assert unit.target == "=cat&<script>\ufffd"
    for command in "align", "links":
        assert "<script>" not in cli(command, path, "-f", "html").out


def test_a_cell_too_long_for_excel_is_refused_not_cut(cli):
    path = write_rows({"zh": ["貓" * 9000], "en": ["cat " * 9000]})
    assert "too much text for Excel" in cli("align", path, "-o", "out.xlsx", status=1).err
    assert not Path("out.xlsx").exists()


def test_each_side_has_its_own_encoding(cli):
    zh, en = (Path(name).read_text("utf-8") for name in FILES)
    Path("zh.txt").write_text(zh, "big5", newline="\r\n")
    Path("en.txt").write_text(en.replace("Harbour", "Harbour’s"), "cp1252")
    assert "--other-encoding" in cli("align", "zh.txt", "en.txt", status=1).err
    printed = cli("align", "zh.txt", "en.txt", "--other-encoding", "cp1252", "-f", "tsv")
    assert printed.out.startswith(f"{TITLE[0]}\tHarbour’s City")


def test_folders(cli):
    for name, folder in zip(FILES, ("zh", "en"), strict=True):
        Path(folder).mkdir()
        shutil.move(name, folder)
    Path("en/notes.txt").write_text("Notes.")
    printed = cli("align", "zh", "en", "-f", "jsonl")
    assert [row["id"] for row in rows_of(printed.out)] == ["report"]
    assert "notes.txt: no file of this name" in printed.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["align", *FILES[::-1]], "report.en.txt, report.zh.txt: the texts are in the wrong order"),
        (["align", FILES[0], "empty.txt"], "the translation is empty"),
        (["align", FILES[0]], "name its translation too"),
        (["align", FILES[0], "."], "two files or two folders"),
        (["align", *FILES, "--lexicon", FILES[0]], "not a lexicon file"),
        (["align", *FILES, "--source-language", "fr"], "choose zh, en or vi"),
        (["align", *FILES, "-o", FILES[0]], "would replace an input"),
        (["glossary", *FILES, "--method", "nope"], "choose from"),
        (["links", FILES[0]], "report.zh.txt:1: no |||"),
        (["links", "in.jsonl"], "in.jsonl:1: the texts are in the wrong order"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    Path("empty.txt").touch()
    write_rows({"zh": "I like cats.", "en": "我喜歡貓。"})
    printed = cli(*arguments, status=1)
    assert printed.out == ""
    assert message in printed.err
    assert printed.err.count("\n") == 1


def test_unrelated_documents_give_a_warning_and_an_empty_memory(cli):
    Path("other.txt").write_text(" ".join(rows_of(Path("story.jsonl").read_text("utf-8"))[0]["en"]))
    assert "do not seem to translate" in cli("align", FILES[0], "other.txt", "-o", "out.tmx").err
    assert tmxfile.parsefile("out.tmx").units == []


def test_links_give_one_line_for_each_pair(cli):
    rows = [{"zh": ["我", "喜歡", "貓"], "en": ["I", "like", "cats"]}, {"zh": "", "en": ""}]
    assert cli("links", write_rows(*rows)).out == "0-0 1-1 2-2\n\n"
    Path("pairs.txt").write_text("我 喜歡 貓 ||| I like cats\n\n", "utf-8")
    assert cli("links", "pairs.txt").out == "0-0 1-1 2-2\n\n"


def test_a_glossary_option_and_a_pipeline_improve_the_lexicon(cli):
    path = write_rows({"zh": "我搭霧峰快線回家", "en": "I go home on the Zorblax"})
    Path("terms.csv").write_text("霧峰快線,Zorblax\n", "utf-8")
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_aligner").learn([("霧峰快線", "Zorblax")])
    nlp.to_disk("model")
    options = (
        ["--glossary", "terms.csv"],
        ["--model", "model"],
        ["--lexicon", "model/zh_aligner/en.lexicon"],
    )
    for option in ([], *options):
        [row] = rows_of(cli("links", path, "-f", "jsonl", *option).out)
        found = {(row["zh"][zh], row["en"][en]) for zh, en in row["links"]}
        assert (("霧峰快線", "Zorblax") in found) == bool(option)


def test_the_glossary_in_each_format_and_from_a_memory(cli):
    entries = rows_of(cli("glossary", *FILES, "-f", "jsonl").out)
    pairs = [(entry["zh"], entry["en"]) for entry in entries]
    assert ("社會福利", "social welfare") in pairs
    assert len(cli("glossary", *FILES, "--top", "2").out.splitlines()) == 3
    cli("glossary", *FILES, "-o", "terms.tbx")
    assert [(u.source, u.target) for u in tbxfile.parsefile("terms.tbx").units] == pairs
    assert etree.parse("terms.tbx").xpath("//termEntry[1]/langSet/@xml:lang") == ["zh-TW", "en"]
    cli("glossary", *FILES, "-o", "terms.xlsx")
    assert [row[:2] for row in openpyxl.load_workbook("terms.xlsx").active.values][1:] == pairs
    for name in "memory.tmx", "memory.tsv":
        cli("align", *FILES, "-o", name)
        lines = cli("glossary", name, "-f", "tsv").out.splitlines()
        assert [tuple(line.split("\t")[:2]) for line in lines] == pairs


def test_aligning_does_not_load_spacy():
    code = (
        "import sys; from zh_pipeline.cli.app import run;"
        f"assert run(['align', *{FILES}]) == 0; assert 'spacy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
