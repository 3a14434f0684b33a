"""What `align`, `links` and `glossary` share: options, the aligner, and aligning the input."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zh_pipeline.cli import options
from zh_pipeline.cli.messages import warn
from zh_pipeline.cli.models import load_model
from zh_pipeline.cli.progress import Progress
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import is_stdout
from zh_pipeline.formats.text import STDIN

if TYPE_CHECKING:
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.formats.bitext.documents import DocumentPair
    from zh_pipeline.formats.bitext.rows import Aligned

INPUT_FORMATS = ("jsonl", "tmx", "tbx", "xlsx", "tsv", "csv")

Chinese = Annotated[
    Path,
    typer.Argument(
        metavar="ZH",
        help='A Chinese document or folder. Alone: JSONL rows of {"id", "zh", "en" or "vi"}, '
        "or a TMX, XLSX, TSV or CSV file that is aligned already.",
    ),
]
Translation = Annotated[
    Path | None, typer.Argument(metavar="OTHER", help="Its translation: a document or a folder.")
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(INPUT_FORMATS), help="Of a single input. By default its suffix says."
    ),
]
OtherEncoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Encoding of OTHER, such as cp1252. --encoding is for ZH."),
]
Glossaries = Annotated[
    list[Path] | None,
    typer.Option(
        "--glossary",
        "--memory",
        metavar="FILE",
        help="Learn first from your terms or translations: TMX, TBX, XLSX, TSV or CSV. Repeatable.",
    ),
]
LexiconFile = Annotated[
    Path | None,
    typer.Option("--lexicon", metavar="FILE", help="A lexicon that a workflow has built."),
]
EncoderName = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        metavar="NAME",
        help="Trade speed for accuracy with a multilingual encoder: a folder, "
        "or a hub name such as sentence-transformers/LaBSE.",
    ),
]
OtherLanguage = Annotated[
    str | None,
    typer.Option(metavar="en|vi", help="The language of the translation. By default it is found."),
]
SourceLanguage = Annotated[
    str, typer.Option(metavar="zh|en|vi", help="The source language that TMX or TBX declares.")
]


def load_aligner(
    model: str | None,
    lexicon: Path | None,
    glossaries: Sequence[Path] | None,
    **settings: str | None,
) -> "Aligner":
    """Start from the aligner of `--model`, if there is one, and apply the given options."""
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.alignment.lexicon import read_lexicon

    chosen: dict[str, Any] = {name: value for name, value in settings.items() if value}
    inherited = {}
    if model:
        pipe = load_model(model, ["zh_aligner"]).get_pipe("zh_aligner")
        chosen = {name: getattr(pipe, name) for name in ("method", "unit", "encoder")} | chosen
        inherited = pipe.aligner.own_lexicons  # type: ignore[attr-defined]
    aligner = Aligner(lexicon=read_lexicon(lexicon) if lexicon else None, **chosen)
    aligner.own_lexicons = inherited | aligner.own_lexicons
    if glossaries:
        from zh_pipeline.formats.bitext.pairs import read_known_pairs

        files = (read_known_pairs(path, language=aligner.language) for path in glossaries)
        aligner.learn(*files)
    return aligner


def is_zh_source(source_language: str) -> bool:
    """Read `--source-language`."""
    code = source_language.lower().replace("_", "-").partition("-")[0]
    if code not in ("zh", "en", "vi"):
        raise InputError(f"unknown source language {source_language!r}; choose zh, en or vi")
    return code == "zh"


def check_destination(output_format: str, output: Path | None) -> None:
    """Keep a workbook off the screen."""
    if output_format == "xlsx" and is_stdout(output) and sys.stdout.isatty():
        raise InputError("xlsx is not text: name a file with -o")


def aligned_documents(
    aligner: "Aligner",
    zh: Path,
    other: Path | None,
    input_format: str | None,
    encodings: tuple[str | None, str | None],
    quiet: bool,
) -> Iterator["Aligned"]:
    """Align two documents, two folders or the rows of JSONL; take other single files as aligned."""
    from zh_pipeline.alignment.aligner import Alignment
    from zh_pipeline.formats.bitext import documents, pairs
    from zh_pipeline.formats.bitext.rows import Aligned

    language, encoding = aligner.language, encodings[0]
    if other is not None:
        found = documents.read_document_pairs(zh, other, encodings, warn)
        return _align_each(aligner, found, not zh.is_dir(), quiet)
    kind = options.input_format(zh, input_format, INPUT_FORMATS)
    if kind == "jsonl" or (kind is None and str(zh) == STDIN):
        return _align_each(
            aligner,
            documents.read_jsonl_pairs(zh, language.code if language else None, encoding),
            False,
            quiet,
        )
    if kind is None:
        raise InputError(
            f"{zh}: name its translation too, or give one file of {', '.join(INPUT_FORMATS)}"
        )
    groups = aligner.by_language(pairs.read_pairs(zh, kind, encoding, language))
    return (Aligned(zh.stem, Alignment.of_pairs(rows, found)) for found, rows in groups.items())


def _align_each(
    aligner: "Aligner", pairs: Iterator["DocumentPair"], is_only_pair: bool, quiet: bool
) -> Iterator["Aligned"]:
    """One unusable pair among many gets a warning; when it is the only one, that is an error."""
    from zh_pipeline.alignment.checks import UNRELATED
    from zh_pipeline.formats.bitext.rows import Aligned

    waiting: deque[DocumentPair] = deque()

    def sides() -> Iterator[tuple]:
        for pair in pairs:
            waiting.append(pair)
            try:
                yield (*aligner.cut(pair.zh, pair.other), pair.language)
            except InputError as error:
                raise InputError(f"{pair.place}: {error}") from error

    with Progress("segments", quiet=quiet) as progress:
        for alignment in aligner.align_all(sides()):
            pair = waiting.popleft()
            if alignment.warning:
                if is_only_pair and alignment.warning != UNRELATED:
                    raise InputError(f"{pair.place}: {alignment.warning}")
                warn(f"{pair.place}: {alignment.warning}")
            progress.advance(len(alignment.zh))
            yield Aligned(pair.id, alignment, pair.language)
