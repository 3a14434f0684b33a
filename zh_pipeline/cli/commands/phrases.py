"""`zh-pipeline phrases`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zh_pipeline.cli import aligning, options, running
from zh_pipeline.cli.messages import warn
from zh_pipeline.cli.models import load_model
from zh_pipeline.errors import InputError
from zh_pipeline.phrases import THRESHOLD

if TYPE_CHECKING:
    from zh_pipeline.phrases.miner import Miner

FORMATS = ("table", "jsonl", "tsv", "moses")


def phrases(
    zh: aligning.Chinese,
    other: Annotated[
        Path | None,
        typer.Argument(
            metavar="OTHER", help="A Vietnamese or English document or folder on the same subject."
        ),
    ] = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    threshold: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            metavar="0..1",
            help=f"The least score of a pair. By default {THRESHOLD}.",
        ),
    ] = None,
    by_content: Annotated[
        bool, typer.Option("--by-content", help="Pair all files by content, whatever their names.")
    ] = False,
    language: aligning.OtherLanguage = None,
    glossaries: aligning.Glossaries = None,
    lexicon: aligning.LexiconFile = None,
    encoder: aligning.EncoderName = None,
    input_format: aligning.InputFormat = None,
    encoding: options.Encoding = None,
    other_encoding: aligning.OtherEncoding = None,
    model: options.Model = None,
    workers: running.Workers = 1,
    ray: running.Ray = False,
    shards: running.Shards = None,
    quiet: options.Quiet = False,
) -> None:
    """Mine phrase pairs from Chinese and Vietnamese or English documents on the same subject."""
    output_format = options.choose_format(output_format, output, FORMATS)
    run = running.Run(output, output_format, workers, ray, shards, quiet)
    run.check([zh, other, lexicon, *(glossaries or ())])
    folders = (zh, other) if other and zh.is_dir() and other.is_dir() else None
    if by_content and not folders:
        raise InputError("--by-content needs two folders")

    from zh_pipeline.formats.bitext.documents import read_bitext
    from zh_pipeline.formats.phrases.folders import check_folders, pair_by_content
    from zh_pipeline.formats.phrases.writers import write_phrases

    reading = run.reading(input_format, encoding)
    readings = reading, replace(reading, encoding=other_encoding)
    if folders:
        check_folders(*folders, readings)
    settings: dict[str, Any] = {"model": model, "lexicon": lexicon, "glossaries": glossaries}
    settings |= {"threshold": threshold, "language": language, "encoder": encoder}
    pairs = read_bitext(
        zh,
        other,
        reading,
        other_encoding,
        aligning.chosen_language(language),
        pair_rest=lambda *left: pair_by_content(_load_miner(**settings), readings, *left),
        by_name=not by_content,
    )
    start = partial(_start, is_only_pair=aligning.is_only_pair(zh, other), **settings)
    run.execute(start, pairs, partial(write_phrases, output_format=output_format, warn=warn))


def _start(is_only_pair: bool, **settings: Any) -> Callable:
    from zh_pipeline.formats.phrases.stream import mine_pairs

    return partial(mine_pairs, _load_miner(**settings), warn=warn, is_only_pair=is_only_pair)


def _load_miner(
    model: str | None, lexicon: Path | None, glossaries: Sequence[Path] | None, **given: Any
) -> "Miner":
    """Take what `--model` has of a parser, a miner and lexicons, and apply the given options."""
    from zh_pipeline.phrases.miner import Miner

    chosen, has_lexicons = {}, False
    if model:
        nlp = load_model(
            model, [], ["zh_segmenter", "zh_parser", "zh_aligner", "zh_phrase_aligner"]
        )
        has_lexicons = nlp.has_pipe("zh_aligner")
        if nlp.has_pipe("zh_phrase_aligner"):
            _, pipe = nlp.remove_pipe("zh_phrase_aligner")
            chosen = {name: getattr(pipe, name) for name in ("classifier", *given)}
        if nlp.has_pipe("zh_parser"):
            chosen["nlp"] = nlp
        if not (chosen or has_lexicons):
            raise InputError(f"{model}: this pipeline has no zh_phrase_aligner component")
    chosen |= {name: value for name, value in given.items() if value is not None}
    aligner = aligning.load_aligner(
        model if has_lexicons else None, lexicon, glossaries, language=chosen.get("language")
    )
    return Miner(lexicons=aligner.own_lexicons.values(), **chosen)
