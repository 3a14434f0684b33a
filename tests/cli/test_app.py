import subprocess
import sys
from pathlib import Path

import pytest

import zh_pipeline
from zh_pipeline.cli import progress
from zh_pipeline.cli.app import run
from zh_pipeline.cli.options import choose_format


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "zh_pipeline", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "parse" in result.stdout
    assert "typer" in imported
    assert not imported & {"spacy", "thinc", "numpy", "torch"}


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"zh-pipeline {zh_pipeline.__version__}\n"


@pytest.mark.parametrize("arguments", [["prase"], ["parse", "--colour"], ["parse", "-o"]])
def test_a_usage_error_is_one_line(capsys, arguments):
    assert run(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert arguments[-1] in err


@pytest.mark.parametrize(
    ("given", "output", "expected"),
    [
        (None, None, "table"),
        (None, Path("a.HTM"), "html"),
        (None, Path("a.txt"), "table"),
        ("TABLE", Path("a.html"), "table"),
    ],
)
def test_the_format_follows_the_suffix(given, output, expected):
    assert choose_format(given, output, ["table", "html"]) == expected


def test_progress_shows_only_on_long_work(capsys, monkeypatch):
    monkeypatch.setattr(progress, "monotonic", iter([0, 1, 4, 5, 6]).__next__)
    with progress.Progress("rows", total=4) as shown:
        for _ in range(4):
            shown.advance()
    assert capsys.readouterr() == ("", "zh-pipeline: 50%, 2 rows, 0.5 a second\n")
