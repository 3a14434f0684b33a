"""`zh-pipeline align`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from zh_pipeline.cli import aligning, options, running
from zh_pipeline.cli.messages import warn

FORMATS = ("table", "jsonl", "tsv", "tmx", "xlsx", "html")


def align(
    zh: aligning.Chinese,
    other: aligning.Translation = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    unit: Annotated[
        str | None,
        typer.Option(
            metavar="sentence|paragraph|clause",
            help="What to align. By default sentences, or the rows of an aligned file as they are.",
        ),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="lexical (the default), joint, joint-exact or gale-church."
        ),
    ] = None,
    min_confidence: Annotated[
        float,
        typer.Option(min=0, max=1, metavar="0..1", help="Leave less certain beads unaligned."),
    ] = 0.0,
    language: aligning.OtherLanguage = None,
    source_language: aligning.SourceLanguage = "zh",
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
    """Align a Chinese text with its translation, for a translation memory or a bilingual view."""
    output_format = options.choose_format(output_format, output, FORMATS)
    run = running.Run(output, output_format, workers, ray, shards, quiet)
    run.check([zh, other, lexicon, *(glossaries or ())])
    zh_is_source = aligning.is_zh_source(source_language)

    from zh_pipeline.alignment.methods import LEXICAL
    from zh_pipeline.formats.bitext.writers import write_beads

    encodings = encoding, other_encoding
    pairs = aligning.read_input(run, (zh, other), input_format, encodings, language, unit)
    if model and not (method and unit):
        saved = aligning.load_aligner(model, None, None)
        method, unit = method or saved.method, unit or saved.unit
    if method not in (None, LEXICAL):
        run.needs_all_input(f"--method {method}")
    start = partial(
        _start,
        is_only_pair=aligning.is_only_pair(zh, other),
        min_confidence=min_confidence,
        model=model,
        lexicon=lexicon,
        glossaries=glossaries,
        method=method,
        unit=unit,
        encoder=encoder,
        language=language,
    )
    write = partial(
        write_beads,
        output_format=output_format,
        zh_is_source=zh_is_source,
        unit=unit or "sentence",
        warn=warn,
    )
    run.execute(start, pairs, write)


def _start(is_only_pair: bool, min_confidence: float, **settings: Any) -> Callable:
    return aligning.aligning_work(aligning.load_aligner(**settings), is_only_pair, min_confidence)
