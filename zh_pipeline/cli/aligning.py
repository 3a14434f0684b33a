"""What `align`, `links` and `glossary` share: options, the aligner, and aligning the input."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zh_pipeline.cli import options
from zh_pipeline.cli.messages import warn
from zh_pipeline.cli.models import load_model
from zh_pipeline.cli.running import Run
from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.kinds import BITEXT_KINDS

if TYPE_CHECKING:
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.alignment.languages import Language
    from zh_pipeline.formats.bitext.documents import DocumentPair
    from zh_pipeline.formats.bitext.rows import Aligned

Chinese = Annotated[
    Path,
    typer.Argument(
        metavar="ZH",
        help="A Chinese document or folder. Alone: a document in both languages, JSONL rows of "
        '{"id", "zh", "en" or "vi"}, a TMX or table that is aligned already, or a folder of these.',
    ),
]
Translation = Annotated[
    Path | None, typer.Argument(metavar="OTHER", help="Its translation: a document or a folder.")
]
InputFormat = Annotated[str | None, options.input_format_option(BITEXT_KINDS)]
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


def chosen_language(code: str | None) -> "Language | None":
    """Read `--language`."""
    from zh_pipeline.alignment.languages import find_language

    return find_language(code) if code else None


def read_input(
    run: Run,
    paths: tuple[Path, Path | None],
    input_format: str | None,
    encodings: tuple[str | None, str | None],
    language: str | None,
    unit: str | None,
) -> Iterator["DocumentPair"]:
    """Read ZH and OTHER. A `unit` asks for even an aligned file to be aligned anew."""
    from zh_pipeline.formats.bitext.documents import read_bitext
    from zh_pipeline.formats.bitext.stream import as_documents

    reading = run.reading(input_format, encodings[0])
    pairs = read_bitext(*paths, reading, encodings[1], chosen_language(language))
    return map(as_documents, pairs) if unit else pairs


def is_only_pair(zh: Path, other: Path | None) -> bool:
    """Say whether the input is two files."""
    return other is not None and not zh.is_dir()


def aligning_work(
    aligner: "Aligner", is_only_pair: bool, min_confidence: float = 0.0
) -> Callable[[Iterable["DocumentPair"]], Iterator["Aligned"]]:
    """Return what aligns pairs, and leaves the less certain beads unaligned."""
    from zh_pipeline.formats.bitext.stream import align_pairs

    return lambda pairs: (
        document._replace(alignment=document.alignment.without_doubts(min_confidence))
        for document in align_pairs(aligner, pairs, warn, is_only_pair)
    )
