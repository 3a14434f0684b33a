import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from udtools.validator import Validator

from zh_pipeline.cli.app import run
from zh_pipeline.cli.commands import parse as command

TEXT = (
    "台積電今天宣布在高雄興建新廠。\n\n他說：「好。」 👨‍👩‍👧 Tie\u0302\u0301ng\tVie\u0323\u0302t\n"
)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(TEXT, "utf-8")


@pytest.fixture
def parse(capsys, monkeypatch, nlp):
    """Run the command with the pipeline that is already loaded."""
    monkeypatch.setattr(command, "load_model", lambda *_: nlp)

    def output_of(*arguments):
        assert run(["parse", *arguments]) == 0
        return capsys.readouterr().out

    return output_of


def forms(conllu):
    return re.findall(r"^\d+\t([^\t]+)", conllu, re.MULTILINE)


def test_several_files_give_one_valid_conllu_file(parse):
    Path("b.txt").write_bytes("今天天氣很好，我們出去走走".encode("big5"))
    parse("b.txt", "a.txt", "a.txt", "-o", "out.conllu")
    assert Validator(lang="zh", level=2, output=None).validate_files(["out.conllu"]).passed()
    assert Path("out.conllu").read_text("utf-8").count("# newdoc") == 3


def test_text_stdin_and_file_agree(parse, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert parse("--text", TEXT) == parse("-") == parse("a.txt")
    assert "高雄" in parse("a.txt")


def test_each_row_comes_back_with_its_id_and_offsets(parse):
    texts = [("a", TEXT), ("a", ""), (7, TEXT * 700), (None, " \n")]
    Path("in.jsonl").write_text("".join(json.dumps({"id": i, "text": t}) + "\n" for i, t in texts))
    rows = map(json.loads, parse("in.jsonl", "-f", "jsonl").splitlines())
    for (name, text), row in zip(texts, rows, strict=True):
        tokens = [token for sentence in row["sentences"] for token in sentence["tokens"]]
        assert row["id"] == name
        assert all(text[token["start"] : token["end"]] == token["text"] for token in tokens)
        assert "".join(token["text"] for token in tokens) == "".join(text.split())


def test_conllu_keeps_its_words_sentences_and_comments(parse):
    words = ["台積", "電今天", "。", "宣布"]
    lines = [f"{i}\t{word}" + "\t_" * 7 + "\tGloss=x" for i, word in enumerate(words, 1)]
    comments = "# sent_id = s9\n# note\n# text = 台積電今天。宣布\n"
    Path("in.conllu").write_text(comments + "\n".join(lines), "utf-8")
    output = parse("in.conllu", "-f", "conllu")
    assert output.startswith(comments + "1\t")
    assert forms(output) == words
    assert (output.count("\troot\t"), output.count("Gloss=x")) == (1, 4)


@pytest.mark.parametrize(
    ("before", "joiner", "after"),
    [
        ("市政府今天宣布，明年起將在沿海地區興建三座發電廠，地點在高", "", "雄。"),
        ("The city said on Monday that it would build three wind", " ", "farms on the coast."),
    ],
)
def test_wrapped_text_gives_the_parse_of_the_unwrapped(parse, before, joiner, after):
    wrapped, plain = (parse("-f", "conllu", "-t", before + gap + after) for gap in ("\n", joiner))
    assert wrapped == plain


def test_a_long_run_leaves_no_words_in_the_vocabulary(parse, nlp):
    assert "Qzxvkjw" in parse("--text", "他叫Qzxvkjw。")
    assert "Qzxvkjw" not in nlp.vocab.strings


def test_a_late_error_leaves_no_output_file(parse, capsys):
    Path("in.jsonl").write_text('{"text": "好。"}\n' * 1_500 + "{\n", "utf-8")
    assert run(["parse", "in.jsonl", "-o", "out.conllu"]) == 1
    assert "in.jsonl:1501" in capsys.readouterr().err
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "in.jsonl"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp950"])
def test_user_dictionary(capsys, encoding):
    Path("words.txt").write_text("宣布在 5 v\nApple Watch nz\n€\n", encoding)
    arguments = ["-t", "他宣布在這裡賣Apple Watch。", "--user-dict", "words.txt", "-f", "conllu"]
    assert run(["parse", *arguments, "--encoding", "big5"]) == 0
    assert {"宣布在", "Apple Watch"} <= set(forms(capsys.readouterr().out))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt", "missing.txt"], "missing.txt: no such file"),
        (["picture.txt"], "picture.txt: this is a binary file"),
        (["rows.txt"], "pass --input-format jsonl"),
        (["a.txt", "--input-format", "conllu"], "a.txt:1: expected 10"),
        (["a.txt", "-f", "pdf"], "choose from table, conllu"),
        (["a.txt", "-o", "a.txt"], "would replace an input"),
        (["a.txt", "--text", "好"], "not both"),
        (["a.txt", "--model", "no_such_model"], "no_such_model: cannot load"),
        (["a.txt", "--model", "blank"], "has no zh_segmenter"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, message):
    Path("picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    Path("rows.txt").write_text('{"id": 1, "text": "a"}')
    if "blank" in arguments:
        spacy.blank("xx").to_disk("blank")
    assert run(["parse", *arguments]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_a_closed_pipe_ends_the_command_quietly():
    Path("long.txt").write_text(TEXT * 2_000, "utf-8")
    arguments = [sys.executable, "-m", "zh_pipeline", "parse", "--quiet", "long.txt"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().decode().startswith("台積電")
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    arguments = [sys.executable, "-m", "zh_pipeline", "parse", "a.txt"]
    with open("/dev/full", "wb") as full:
        result = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
