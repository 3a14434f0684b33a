import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from zh_pipeline.cli.app import run
from zh_pipeline.formats.summaries import summarizing

SAMPLE = Path(__file__).parents[2] / "corpus" / "sample" / "summaries" / "dev.jsonl"
BUS, ORCHARD, _ = (json.loads(line)["text"] for line in SAMPLE.read_text("utf-8").splitlines())


@pytest.fixture
def summarize(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bus.txt").write_text(BUS, "utf-8")
    Path("orchard.txt").write_text(ORCHARD, "utf-8")

    def command(*arguments, status=0):
        assert run(["summarize", *map(str, arguments)]) == status
        output = capsys.readouterr()
        assert not status or output.err.count("\n") == 1
        return output.err if status else output.out + output.err

    return command


def first_line(text):
    return text.splitlines()[0] + "\n"


def test_text(summarize):
    assert summarize("bus.txt") == first_line(BUS)
    assert summarize("bus.txt", "--query", "票价", "--sentences", 1) == "票價不會因此調整。\n"
    assert summarize("bus.txt", "orchard.txt") == (
        f"# bus.txt\n{first_line(BUS)}\n# orchard.txt\n{first_line(ORCHARD)}"
    )


@pytest.mark.parametrize("encoding", ["big5", "gbk", "utf-16", "utf-8-sig"])
def test_files_as_users_save_them(summarize, encoding):
    Path("saved.txt").write_bytes(BUS.replace("\n", "\r\n").encode(encoding))
    assert summarize("saved.txt") == first_line(BUS)


def test_jsonl_gives_back_every_row_and_sentence(summarize):
    given = [" 不再切開。真的不切。\n", "", "第二句話在這裡。"]
    rows = [{"id": 7, "sentences": given}, {"id": "b", "text": BUS}, {"id": "c", "text": ""}]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "c: there is no text" in summarize("in.jsonl", "-o", "out.jsonl")
    first, second, third = map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines())
    assert (first["id"], [s["text"] for s in first["sentences"]]) == (7, given)
    assert sorted(s["rank"] for s in second["sentences"]) == list(range(7))
    assert all(BUS[s["start"] : s["end"]] == s["text"] for s in second["sentences"])
    assert [s["text"] for s in second["sentences"] if s["selected"]] == second["summary"]
    assert third == {"id": "c", "summary": [], "sentences": []}


def test_together(summarize):
    arguments = ("bus.txt", "orchard.txt", "--together", "--sentences", 2)
    assert summarize(*arguments) == first_line(BUS) + first_line(ORCHARD)
    row = json.loads(summarize(*arguments, "-f", "jsonl"))
    assert [s["source"] for s in row["sentences"] if s["selected"]] == row["id"]


def test_html_shades_each_sentence_and_keeps_text_as_text(summarize):
    Path("<b>.txt").write_text(f'{BUS}\n<script>alert("電動公車")</script>。', "utf-8")
    page = summarize("<b>.txt", "-f", "html")
    assert "<script" not in page and "<b>" not in page and "&lt;script&gt;" in page
    assert page.count('style="--shade:') == 8
    assert 'id="d0s0" class="chosen" style="--shade:1.00"' in page


def test_keywords(summarize):
    assert "荔枝" in summarize("orchard.txt", "--keywords", 2, "-q").splitlines()[-1].split(": ")[
        1
    ].split("、")


def test_a_model_brings_its_settings(summarize):
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_salience", config={"ranker": "lead", "sentences": 3})
    nlp.to_disk("model")
    assert summarize("bus.txt", "--model", "model").replace("\n", "") == "".join(
        BUS.splitlines()[:2]
    )
    assert summarize("bus.txt", "--model", "model", "--chars", 5) == first_line(BUS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--method", "best"], "choose from default, lead, vsm"),
        (["--method", "spacy.ngram_suggester.v1"], "by name alone"),
        (["--method", "rm"], "salience-background"),
        (["--ratio", "10"], "give one of ratio"),
        (["--chars", "9", "--sentences", "1"], "chars 9 and sentences 1"),
        (["--background", "nowhere"], "nowhere: not a folder"),
        (["--format", "pdf"], "text, jsonl, html"),
        (["missing.txt"], "missing.txt: no such file"),
        (["-o", "bus.txt"], "would replace an input"),
    ],
)
def test_bad_options(summarize, arguments, message):
    assert message in summarize("bus.txt", *arguments, status=1)


@pytest.mark.parametrize(
    ("row", "message"),
    [('{"body": "x"}', 'no "text"'), ('{"sentences": "x"}', "list of strings"), ("{", "JSON")],
)
def test_a_bad_row_is_named_and_leaves_no_output(summarize, row, message):
    Path("in.jsonl").write_text(f'{{"text": "好。"}}\n{row}', "utf-8")
    error = summarize("in.jsonl", "-o", "out.txt", status=1)
    assert "in.jsonl:2" in error and message in error
    assert not Path("out.txt").exists()


def test_the_length_limit(summarize, monkeypatch):
    monkeypatch.setattr(summarizing, "MAX_CHARACTERS", 200)
    assert summarize("bus.txt", "orchard.txt")
    assert "more than 200" in summarize("bus.txt", "orchard.txt", "--together", status=1)
    monkeypatch.setattr(summarizing, "MAX_CHARACTERS", 20)
    assert "bus.txt: more than 20" in summarize("bus.txt", status=1)


def test_the_default_reads_stdin_and_imports_nothing_heavy():
    code = (
        "import sys; from zh_pipeline.cli.app import run; run(['summarize']);"
        "assert not {'spacy', 'scipy', 'numba', 'onnxruntime'} & set(sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], input=BUS.encode())
    assert output.decode() == first_line(BUS)
