"""`zh-pipeline links`."""

from collections.abc import Iterator
from itertools import islice, tee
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
_ROWS_AROUND = 1000


def links(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help='Sentence pairs: JSONL rows of {"id", "zh", "en" or "vi"} as strings or lists of '
            "tokens; TMX, XLSX, TSV or CSV; or lines of `zh tokens ||| other tokens`. "
            "- is JSONL on stdin.",
        ),
    ],
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    language: aligning.OtherLanguage = None,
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

    aligner = aligning.load_aligner(model, lexicon, glossaries, encoder=encoder, language=language)
    rows = _with_languages(aligner, read_sentence_pairs(file, kind, encoding, aligner.language))
    shown, to_link = tee(_tokenized(aligner, row) for row in rows)
    found = aligner.link((row.zh, row.other, row.language) for row in to_link)
    linked = (
        Linked(row.id, row.zh, row.other, links, row.language.code)  # type: ignore[union-attr]
        for row, links in zip(shown, found, strict=True)
    )
    with open_output(output) as stream:
        stream.writelines(WRITERS[output_format](track(linked, "pairs", quiet)))


def _with_languages(aligner: "Aligner", rows: Iterator["DocumentPair"]) -> Iterator["DocumentPair"]:
    """Where the file declares no language, a short row is in that of the rows around it."""
    while batch := list(islice(rows, _ROWS_AROUND)):
        texts = [row.other if isinstance(row.other, str) else " ".join(row.other) for row in batch]
        usual = aligner.language_of(" ".join(texts))
        for row, text in zip(batch, texts, strict=True):
            yield row._replace(language=row.language or aligner.language_of(text, usual))


def _tokenized(aligner: "Aligner", row: "DocumentPair") -> "DocumentPair":
    try:
        zh, other = aligner.tokenize(row.zh, row.other, row.language)
    except InputError as error:
        raise InputError(f"{row.place}: {error}") from error
    return row._replace(zh=zh, other=other)
