"""`zh-pipeline links`."""

from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zh_pipeline.cli import aligning, options
from zh_pipeline.cli.progress import track
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_output
from zh_pipeline.formats.text import STDIN

if TYPE_CHECKING:
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.formats.bitext.documents import DocumentPair

FORMATS = ("pharaoh", "jsonl", "html")
INPUT_FORMATS = (*aligning.INPUT_FORMATS, "fast-align")


def links(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help='Sentence pairs: JSONL rows of {"id", "zh", "en"} as strings or lists of tokens; '
            "TMX, XLSX, TSV or CSV; or lines of `zh tokens ||| en tokens`. - is JSONL on stdin.",
        ),
    ],
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    glossaries: aligning.Glossaries = None,
    lexicon: aligning.LexiconFile = None,
    encoder: aligning.EncoderName = None,
    input_format: Annotated[
        str | None,
        typer.Option(metavar="|".join(INPUT_FORMATS), help="By default the file's suffix says."),
    ] = None,
    encoding: options.Encoding = None,
    model: options.Model = None,
    quiet: options.Quiet = False,
) -> None:
    """Link the words of sentence pairs."""
    output_format = options.choose_format(output_format, output, FORMATS)
    options.check_files(list(filter(None, [file, lexicon, *(glossaries or ())])), output)
    kind = options.input_format(file, input_format, INPUT_FORMATS)
    kind = kind or ("jsonl" if str(file) == STDIN else "fast-align")

    from zh_pipeline.formats.bitext.links import WRITERS, Linked, read_sentence_pairs

    aligner = aligning.load_aligner(model, lexicon, glossaries, encoder=encoder)
    language = aligner.lexicon.language
    rows = read_sentence_pairs(file, kind, encoding, language)
    shown, to_link = tee(_tokenized(aligner, row) for row in rows)
    linked = (
        Linked(row.id, row.zh, row.other, found)
        for row, found in zip(shown, aligner.link((r.zh, r.other) for r in to_link), strict=True)
    )
    with open_output(output) as stream:
        stream.writelines(WRITERS[output_format](track(linked, "pairs", quiet), language.code))


def _tokenized(aligner: "Aligner", row: "DocumentPair") -> "DocumentPair":
    try:
        zh, other = aligner.tokenize(row.zh, row.other)
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    return row._replace(zh=zh, other=other)
