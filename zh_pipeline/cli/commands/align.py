"""`zh-pipeline align`."""

from typing import Annotated

import typer

from zh_pipeline.cli import aligning, options
from zh_pipeline.cli.messages import warn
from zh_pipeline.formats.output import open_binary_output, open_output

FORMATS = ("table", "jsonl", "tsv", "tmx", "xlsx", "html")


def align(
    zh: aligning.Chinese,
    other: aligning.Translation = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    unit: Annotated[
        str | None,
        typer.Option(
            metavar="sentence|paragraph|clause", help="What to align. By default, sentences."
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
    quiet: options.Quiet = False,
) -> None:
    """Align a Chinese text with its translation, for a translation memory or a bilingual view."""
    output_format = options.choose_format(output_format, output, FORMATS)
    aligning.check_destination(output_format, output)
    options.check_files(list(filter(None, [zh, other, lexicon, *(glossaries or ())])), output)

    from zh_pipeline.formats.bitext import beads, exchange, rows

    aligner = aligning.load_aligner(
        model, lexicon, glossaries, method=method, unit=unit, encoder=encoder, language=language
    )
    zh_is_source = aligning.is_zh_source(source_language)
    documents = (
        document._replace(alignment=document.alignment.without_doubts(min_confidence))
        for document in aligning.aligned_documents(
            aligner, zh, other, input_format, (encoding, other_encoding), quiet
        )
    )
    if output_format == "xlsx":
        with open_binary_output(output) as binary:
            beads.write_xlsx(binary, documents)
        return
    with open_output(output) as stream:
        if output_format == "tmx":
            listed = list(documents)
            stream.writelines(exchange.tmx_lines(listed, zh_is_source, aligner.unit))
            if left_out := sum(row.remark == "unaligned" for row in rows.bead_rows(listed)):
                warn(f"TMX holds pairs only, so it leaves out the unaligned segments: {left_out:,}")
        else:
            stream.writelines(beads.WRITERS[output_format](documents))
