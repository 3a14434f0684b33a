"""`zh-pipeline parse`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zh_pipeline.cli import options, running
from zh_pipeline.cli.models import load_model
from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.kinds import PARSE_KINDS, ROW_KINDS, kind_of, named_kind
from zh_pipeline.formats.files import STDIN

if TYPE_CHECKING:
    from zh_pipeline.formats.parses.stream import Parsed

FORMATS = ("table", "conllu", "jsonl", "svg", "html")


def parse(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help='Documents, folders, tables, JSONL rows of {"id", "text"}, '
            "or CoNLL-U whose words are kept; - is stdin.",
        ),
    ] = None,
    text: options.Text = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    input_format: Annotated[str | None, options.input_format_option(PARSE_KINDS)] = None,
    encoding: options.Encoding = None,
    column: options.Column = None,
    user_dict: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Words to keep whole, in jieba's dictionary format."),
    ] = None,
    model: options.Model = None,
    beam: Annotated[
        int | None,
        typer.Option(
            metavar="WIDTH",
            min=1,
            max=256,
            help="Search with a beam; needs a --model with a transition parser.",
        ),
    ] = None,
    n_best: Annotated[
        int | None,
        typer.Option(
            metavar="COUNT",
            min=1,
            max=256,
            help="Show this many trees a sentence, with their scores; likewise.",
        ),
    ] = None,
    workers: running.Workers = 1,
    ray: running.Ray = False,
    shards: running.Shards = None,
    quiet: options.Quiet = False,
) -> None:
    """Find the words, sentences, tags, entities and dependency trees of a text."""
    from zh_pipeline.formats.parses.inputs import read_pieces, text_pieces

    output_format = options.choose_format(output_format, output, FORMATS)
    run = running.Run(output, output_format, workers, ray, shards, quiet)
    given_kind = input_format and kind_of(STDIN, input_format, PARSE_KINDS)
    paths = run.files(_input_paths(files or [], text), also=["conllu"])
    run.check([user_dict])
    reading = run.reading(given_kind, encoding, column)
    pieces = (piece for path in paths for piece in read_pieces(path, reading))
    kinds = {given_kind or named_kind(path) for path in paths}
    titled = len(paths) > 1 or not kinds.isdisjoint([*ROW_KINDS, "conllu"])
    run.execute(
        partial(
            _start, model=model, user_dict=user_dict, encoding=encoding, beam=beam, n_best=n_best
        ),
        pieces if text is None else text_pieces("text", text),
        partial(_write, output_format=output_format, titled=titled),
    )


def _start(
    model: str | None,
    user_dict: Path | None,
    encoding: str | None,
    beam: int | None,
    n_best: int | None,
) -> Callable:
    from zh_pipeline.formats.parses.stream import parse_each
    from zh_pipeline.syntax.transition.search_settings import set_search

    nlp = load_model(model, ["zh_segmenter", "zh_parser"], ["zh_transition_parser"])
    set_search(nlp, beam, n_best)
    if user_dict:
        nlp.get_pipe("zh_segmenter").add_words(_user_words(user_dict, encoding))  # type: ignore[attr-defined]
    return partial(parse_each, nlp)


def _write(parsed: Iterable["Parsed"], output_format: str, titled: bool) -> Iterator[str]:
    from zh_pipeline.formats.parses.stream import documents_of
    from zh_pipeline.formats.parses.writers import WRITERS

    return WRITERS[output_format](documents_of(parsed, titled))


def _user_words(path: Path, encoding: str | None) -> dict[str, str | None]:
    from zh_pipeline.formats.user_dictionary import read_user_dictionary

    try:
        return read_user_dictionary(path)
    except InputError:  # --encoding is that of the text, which the dictionary need not share
        if encoding is None:
            raise
        return read_user_dictionary(path, encoding)


def _input_paths(files: list[Path], text: str | None) -> list[Path]:
    if text is None:
        if not files and sys.stdin.isatty():
            raise InputError("nothing to parse: name a file, or pass --text")
        return files or [Path(STDIN)]
    if files:
        raise InputError("pass files or --text, not both")
    if any("\ud800" <= char <= "\udfff" for char in text):
        raise InputError("--text is not in this terminal's encoding")
    return []
