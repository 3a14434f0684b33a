"""Options that mean the same in every command, as annotations for its parameters."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import is_stdin, suffix_of
from zh_pipeline.formats.output import is_stdout

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to stdout."),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="Encoding of the input. UTF-8, UTF-16, Big5 and GB18030 are found without it.",
    ),
]
Column = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The table column (a name, or a number from 1) or JSONL field to read."
    ),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME", help="A pipeline folder or package, instead of the bundled one."
    ),
]
Text = Annotated[
    str | None, typer.Option("--text", "-t", metavar="TEXT", help="Read this, not a file.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")]

_FORMAT_OF_SUFFIX = {"htm": "html", "ndjson": "jsonl", "conll": "conllu"}


def format_option(formats: Iterable[str]) -> Any:
    """Declare `--format`, as in `Annotated[str | None, format_option(FORMATS)] = None`."""
    first, *others = formats
    return typer.Option(
        "--format",
        "-f",
        metavar="|".join([first, *others]),
        help=f"Output format. By default the one that the -o suffix names, or else {first}.",
    )


def input_format_option(formats: Iterable[str]) -> Any:
    """Declare `--input-format`."""
    return typer.Option(
        metavar="NAME", help=f"One of {', '.join(formats)}. By default, each file's suffix says."
    )


def format_of(path: Path) -> str:
    """Return the format that a file's suffix names."""
    return _FORMAT_OF_SUFFIX.get(suffix_of(path), suffix_of(path))


def choose_format(given: str | None, output: Path | None, formats: Iterable[str]) -> str:
    """Return the format asked for, or else that of the output's suffix, or else the first."""
    choices = list(formats)
    if given is None:
        return format_of(output) if output and format_of(output) in choices else choices[0]
    if given.lower() not in choices:
        raise InputError(f"unknown format {given!r}; choose from {', '.join(choices)}")
    return given.lower()


def check_files(inputs: Sequence[Path], output: Path | None) -> None:
    """Refuse, before any slow work, a missing input or an output that would replace an input."""
    files = [path for path in inputs if not is_stdin(path)]
    if len(inputs) - len(files) > 1:
        raise InputError("stdin (-) can be read only once")
    replaced = output if output and not is_stdout(output) and os.path.isfile(output) else None
    for path in files:
        if not os.path.exists(path):
            raise InputError(f"{path}: no such file")
        if replaced and replaced.samefile(path):
            raise InputError(f"{output}: the output would replace an input file")
        if replaced and replaced.resolve().is_relative_to(path.resolve()):
            raise InputError(f"{output}: the output would replace a file of the folder {path}")
