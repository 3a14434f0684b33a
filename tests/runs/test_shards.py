import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from zh_pipeline.cli.commands import parse
from zh_pipeline.runs.shards import ShardFolder

RUN = "summarize in.jsonl -f jsonl"


def state(folder="out"):
    return {path.name: path.stat().st_mtime_ns for path in Path(folder).glob("part-*")}


def interrupted(cli, monkeypatch, command, after=2):
    add = ShardFolder.add

    def failing(self, number, *rest):
        if number == after:
            raise KeyboardInterrupt
        add(self, number, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(ShardFolder, "add", failing)
        cli(command, 130)
    assert len(state()) == after and not Path("out/_SUCCESS").exists()


@pytest.mark.parametrize("command", [RUN, "align in.jsonl -f tsv", "links in.jsonl"])
def test_a_resumed_run_adds_only_what_is_missing(cli, joined, monkeypatch, command):
    interrupted(cli, monkeypatch, f"{command} --shards out")
    before = state()
    cli(f"{command} --shards out")
    assert joined("out") == cli(command).out
    assert before.items() < state().items() and Path("out/_SUCCESS").exists()


def test_a_lost_or_cut_shard_is_made_again(cli, joined):
    cli(f"{RUN} --shards out")
    whole = joined("out")
    os.remove("out/part-000000.jsonl")
    os.truncate("out/part-000002.jsonl", 5)
    cli(f"{RUN} --shards out --workers 2")
    assert joined("out") == whole


def test_a_shard_with_no_receipt_is_not_kept(cli):
    os.makedirs("out/.run")
    Path("out/part-000000.txt").write_text("from a run that was killed")
    cli(f"{RUN} --shards out")
    assert {Path(name).suffix for name in state()} == {".jsonl"}


def test_another_process_can_resume():
    command = [sys.executable, "-m", "zh_pipeline", "links", "in.jsonl", "--shards", "out"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "1"})
    before = state()
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "2"})
    assert state() == before


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda lines: lines[1:], "", "came from other input"),
        (lambda lines: lines[:3], "", "came from other input"),
        (lambda lines: ["{\n", *lines], "", "came from other input"),
        (list, "--sentences 1", "other settings"),
        (list, "-f text", "other settings"),
    ],
)
def test_other_input_or_options_change_nothing(cli, monkeypatch, change, options, message):
    interrupted(cli, monkeypatch, f"{RUN} --shards out")
    before, path = state(), Path("in.jsonl")
    path.write_text("".join(change(path.read_text().splitlines(keepends=True))))
    assert message in cli(f"{RUN} --shards out {options}", 1).err
    assert state() == before and not Path("out/_SUCCESS").exists()


def test_a_file_that_an_option_names_counts_by_its_content(cli):
    Path("terms.csv").write_text("貓,cat\n", "utf-8")
    cli("links in.jsonl --glossary terms.csv --shards out")
    Path("terms.csv").write_text("狗,dog\n", "utf-8")
    assert "(glossaries)" in cli("links in.jsonl --glossary terms.csv --shards out", 1).err


def test_bad_records_and_files_are_listed_with_their_reasons(cli, joined):
    Path("good.jsonl").write_bytes(good := Path("in.jsonl").read_bytes())
    Path("in.jsonl").write_bytes(b'{"id": "x", "text": 7}\n' + good + b'{\n{"text": "\xff"}\n')
    Path("scan.pdf").write_text("text")
    command = "summarize in.jsonl scan.pdf -f jsonl --encoding utf-8 --shards out"
    for _ in range(2):
        assert "rejects.jsonl: 4" in cli(command, 3).err
    assert joined("out") == cli("summarize good.jsonl -f jsonl").out
    rejects = map(json.loads, Path("out/rejects.jsonl").read_text().splitlines())
    last = good.count(b"\n") + 1
    assert [(row["id"], row["place"], row["reason"][:14]) for row in rejects] == [
        ("x", "in.jsonl:1", '"text" must be'),
        (None, f"in.jsonl:{last + 1}", "not valid JSON"),
        (None, f"in.jsonl:{last + 2}", "not valid text"),
        (None, "scan.pdf", "not a PDF, or "),
    ]


def test_one_fault_in_every_record_stops_the_run_only_at_its_start(cli):
    with open("in.jsonl", "a") as stream:
        stream.write('{"body": "text"}\n' * 3_000)
    assert "rejects.jsonl: 3,000" in cli(f"{RUN} --shards later", 3).err
    Path("in.jsonl").write_text('{"body": "text"}\n' * 100)
    assert "every record fails alike" in cli(f"{RUN} --shards out", 1).err


def test_parse_splits_only_a_document_that_is_far_longer_than_a_shard(
    cli, joined, monkeypatch, nlp
):
    monkeypatch.setattr(parse, "load_model", lambda *_: nlp)
    Path("long.txt").write_text("今天天氣很好，我們出去走走。\n" * 2_000, "utf-8")
    command = "parse in.jsonl long.txt -f jsonl"
    cli(f"{command} --shards out")
    *rows, first, second = map(json.loads, joined("out").splitlines())
    assert first["id"] == second["id"] == "long.txt"
    first["sentences"] += second["sentences"]
    assert [*rows, first] == list(map(json.loads, cli(command).out.splitlines()))


def test_a_folder_in_use_is_left_alone(cli):
    os.mkdir("mine")
    Path("mine/notes.txt").touch()
    assert "holds other files" in cli(f"{RUN} --shards mine", 1).err
    os.makedirs("out/.run")
    with FileLock("out/.run/lock"):
        assert "another run" in cli(f"{RUN} --shards out", 1).err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("parse . --shards out", "apart from the input"),
        ("parse in.jsonl --shards out -o a.txt", "not both"),
        ("parse in.jsonl --ray --workers 2", "not both"),
        ("align in.jsonl --method joint --workers 2", "all the input at once"),
        ("summarize in.jsonl --together --shards out", "all the input at once"),
    ],
)
def test_options_that_clash(cli, command, message):
    assert message in cli(command, 1).err
