import importlib
import multiprocessing
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.runs.corpus import results_in_order
from zh_pipeline.runs.job import Job
from zh_pipeline.runs.processes import map_in_processes

METHODS = [name for name in ("spawn", "fork") if name in multiprocessing.get_all_start_methods()]


@pytest.fixture
def victim(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return importlib.import_module("victim")


def results(start, method):
    mapper = partial(map_in_processes, workers=2, start_method=method)
    return list(results_in_order(Job(start), read_rows("in.jsonl"), mapper, [].append))


@pytest.mark.parametrize("method", METHODS)
def test_a_killed_worker_loses_and_repeats_nothing(victim, method):
    os.mkdir("workers")
    found = results(partial(victim.start, fatal_id=9, once="killed", folder="workers"), method)
    assert found == [f"{row.id}\n" for row in read_rows("in.jsonl")]
    assert Path("killed").exists() and len(os.listdir("workers")) > 1
    assert multiprocessing.active_children() == []


def test_a_record_that_always_kills_ends_the_run_with_its_place(victim):
    with pytest.raises(InputError, match=r"in.jsonl:1 to in.jsonl:\d: a worker died 3 times"):
        results(partial(victim.start, fatal_id=0), METHODS[-1])


@pytest.mark.parametrize(
    "command", ["parse -f conllu", "summarize -f html", "align -f tmx", "links", "phrases -f tsv"]
)
def test_workers_give_the_output_and_warnings_of_a_plain_run(cli, command):
    with open("in.jsonl", "a") as stream:
        stream.write('{"text": "", "zh": "", "en": ""}\n')
    plain = cli(f"{command} in.jsonl")
    assert len(plain.out) > 1_000
    assert cli(f"{command} in.jsonl --workers 2") == plain


def test_forked_workers_can_parse_after_their_parent_has(cli, monkeypatch):
    if "fork" not in METHODS:
        pytest.skip("needs fork")
    plain, forking = cli("parse in.jsonl"), partial(map_in_processes, start_method="fork")
    monkeypatch.setattr("zh_pipeline.runs.processes.map_in_processes", forking)
    assert cli("parse in.jsonl --workers 2") == plain


def test_a_bad_record_in_a_worker_gets_the_line_of_a_plain_run(cli):
    with open("in.jsonl", "a") as stream:
        stream.write('{"text": 7}\n')
    plain = cli("summarize in.jsonl -o out.txt", 1)
    assert cli("summarize in.jsonl -o out.txt --workers 2", 1) == plain
    assert not Path("out.txt").exists()


def test_workers_end_when_their_parent_is_killed():
    code = (
        "import time; from zh_pipeline.runs.processes import map_in_processes\n"
        "for _ in map_in_processes(time.sleep, [0, 99, 99], 2): print(flush=True)"
    )
    with psutil.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        assert parent.children()
        parent.kill()
        assert parent.communicate(timeout=60)[0] == b""  # ends once no worker holds the pipe
