"""`zh-pipeline links`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from zh_pipeline.cli import aligning, options, running
from zh_pipeline.cli.messages import warn
from zh_pipeline.formats.documents.kinds import LINK_KINDS

FORMATS = ("pharaoh", "jsonl", "html")


def links(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help='Sentence pairs: JSONL rows of {"id", "zh", "en" or "vi"} as strings or lists of '
            "tokens; TMX, XLSX, TSV or CSV; or lines of `zh tokens ||| other tokens`. "
            "Or a bilingual document, or a folder. - is JSONL on stdin.",
        ),
    ],
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    language: aligning.OtherLanguage = None,
    glossaries: aligning.Glossaries = None,
    lexicon: aligning.LexiconFile = None,
    encoder: aligning.EncoderName = None,
    input_format: Annotated[str | None, options.input_format_option(LINK_KINDS)] = None,
    encoding: options.Encoding = None,
    model: options.Model = None,
    workers: running.Workers = 1,
    ray: running.Ray = False,
    shards: running.Shards = None,
    quiet: options.Quiet = False,
) -> None:
    """Link the words of sentence pairs."""
    output_format = options.choose_format(output_format, output, FORMATS)
    run = running.Run(output, output_format, workers, ray, shards, quiet)
    run.check([file, lexicon, *(glossaries or ())])

    from zh_pipeline.formats.bitext.links import WRITERS
    from zh_pipeline.formats.bitext.sentence_pairs import read_sentence_pairs

    reading = run.reading(input_format, encoding)
    run.execute(
        partial(
            _start,
            model=model,
            lexicon=lexicon,
            glossaries=glossaries,
            encoder=encoder,
            language=language,
        ),
        read_sentence_pairs(file, reading, aligning.chosen_language(language)),
        WRITERS[output_format],
    )


def _start(**settings: Any) -> Callable:
    from zh_pipeline.formats.bitext.stream import link_pairs

    return partial(link_pairs, aligning.load_aligner(**settings), warn=warn)
