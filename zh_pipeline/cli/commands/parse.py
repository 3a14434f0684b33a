"""`zh-pipeline parse`."""

import sys
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline.cli import options
from zh_pipeline.cli.models import load_model
from zh_pipeline.cli.progress import Progress
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import is_stdout, open_output
from zh_pipeline.formats.text import STDIN

FORMATS = ("table", "conllu", "jsonl", "svg", "html")
INPUT_FORMATS = ("text", "jsonl", "conllu")


def parse(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE",
            help='Text, JSONL rows of {"id", "text"}, or CoNLL-U whose words are kept; - is stdin.',
        ),
    ] = None,
    text: options.Text = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    input_format: Annotated[str | None, options.input_format_option(INPUT_FORMATS)] = None,
    encoding: options.Encoding = None,
    user_dict: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Words to keep whole, in jieba's dictionary format."),
    ] = None,
    model: options.Model = None,
    quiet: options.Quiet = False,
) -> None:
    """Find the words, sentences, tags, entities and dependency trees of a text."""
    from zh_pipeline.formats.parses.inputs import read_pieces, text_pieces
    from zh_pipeline.formats.parses.stream import parse_pieces
    from zh_pipeline.formats.parses.writers import WRITERS

    write = WRITERS[options.choose_format(output_format, output, FORMATS)]
    paths = _input_paths(files or [], text)
    options.check_files([*paths, *filter(None, [user_dict])], output)
    kinds = [options.input_format(path, input_format, INPUT_FORMATS) for path in paths]
    pieces = chain.from_iterable(
        [text_pieces("text", text)]
        if text is not None
        else (read_pieces(path, kind, encoding) for path, kind in zip(paths, kinds, strict=True))
    )
    pieces = chain(list(islice(pieces, 1)), pieces)  # a bad file fails before the model loads

    with open_output(output) as stream:
        nlp = load_model(model, ["zh_segmenter", "zh_parser"], ["zh_transition_parser"])
        if user_dict:
            nlp.get_pipe("zh_segmenter").add_words(_user_words(user_dict, encoding))  # type: ignore[attr-defined]
        titled = len(paths) > 1 or "jsonl" in kinds or "conllu" in kinds
        results_on_screen = is_stdout(output) and sys.stdout.isatty()
        with Progress("characters", quiet=quiet or results_on_screen) as progress:
            stream.writelines(write(parse_pieces(nlp, pieces, titled, progress.advance)))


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
