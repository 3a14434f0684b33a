"""`zh-pipeline glossary`."""

from functools import partial
from typing import Annotated

import typer

from zh_pipeline.cli import aligning, options, running
from zh_pipeline.cli.messages import warn
from zh_pipeline.formats.output import write_output

FORMATS = ("table", "jsonl", "tsv", "tbx", "xlsx")


def glossary(
    zh: aligning.Chinese,
    other: aligning.Translation = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Keep the first N entries.")
    ] = None,
    min_count: Annotated[
        int, typer.Option(min=2, metavar="N", help="Keep what occurs at least N times.")
    ] = 2,
    method: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="terms; or single words by association, competitive, k-vec or dk-vec.",
        ),
    ] = "terms",
    align_method: Annotated[
        str | None, typer.Option(metavar="NAME", help="The --method of align.")
    ] = None,
    unit: Annotated[str | None, typer.Option(metavar="NAME", help="The --unit of align.")] = None,
    language: aligning.OtherLanguage = None,
    source_language: aligning.SourceLanguage = "zh",
    glossaries: aligning.Glossaries = None,
    lexicon: aligning.LexiconFile = None,
    encoder: aligning.EncoderName = None,
    input_format: aligning.InputFormat = None,
    encoding: options.Encoding = None,
    other_encoding: aligning.OtherEncoding = None,
    model: options.Model = None,
    quiet: options.Quiet = False,
) -> None:
    """List the terms and names of a text with their translations, counts and examples."""
    output_format = options.choose_format(output_format, output, FORMATS)
    run = running.Run(output, output_format, quiet=quiet)
    run.check([zh, other, lexicon, *(glossaries or ())])
    run.needs_all_input("glossary")
    zh_is_source = aligning.is_zh_source(source_language)

    from zh_pipeline.alignment.methods import find_method, glossary_methods
    from zh_pipeline.formats.bitext.stream import glossary_entries
    from zh_pipeline.formats.bitext.writers import write_entries

    find_method(glossary_methods, method)  # a wrong name fails before the slow work
    aligner = aligning.load_aligner(
        model,
        lexicon,
        glossaries,
        method=align_method,
        unit=unit,
        encoder=encoder,
        language=language,
    )
    encodings = encoding, other_encoding
    pairs = aligning.read_input(run, (zh, other), input_format, encodings, language, unit)
    start = partial(aligning.aligning_work, aligner, aligning.is_only_pair(zh, other))
    found = glossary_entries(aligner, run.results(start, pairs), warn, method, min_count, top)
    write_output(output, write_entries(found, output_format, zh_is_source))
