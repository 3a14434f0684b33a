"""`zh-pipeline glossary`."""

from typing import Annotated

import typer

from zh_pipeline.cli import aligning, options
from zh_pipeline.cli.messages import warn
from zh_pipeline.formats.output import open_binary_output, open_output

FORMATS = ("table", "jsonl", "tsv", "tbx", "xlsx")
_LEAST_CONFIDENCE = 0.5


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
    aligning.check_destination(output_format, output)
    options.check_files(list(filter(None, [zh, other, lexicon, *(glossaries or ())])), output)

    from zh_pipeline.alignment.languages import Language
    from zh_pipeline.alignment.methods import find_method, glossary_methods
    from zh_pipeline.formats.bitext import entries, exchange, rows

    find_entries = find_method(glossary_methods, method)
    aligner = aligning.load_aligner(
        model,
        lexicon,
        glossaries,
        method=align_method,
        unit=unit,
        encoder=encoder,
        language=language,
    )
    zh_is_source = aligning.is_zh_source(source_language)
    documents = aligning.aligned_documents(
        aligner, zh, other, input_format, (encoding, other_encoding), quiet
    )
    # Another method's beads are taken as they are, so that the lexicon does not choose for it.
    least = _LEAST_CONFIDENCE if aligner.method == "lexical" else 0.0
    pairs: dict[Language, list[tuple[str, str]]] = {}
    for document in documents:
        pairs.setdefault(document.alignment.language, []).extend(
            row[:2]
            for row in rows.bead_rows([document])
            if all(row[:2]) and row.confidence >= least
        )
    found = {}
    for other_language, texts in pairs.items():
        ranked = find_entries(texts, aligner.fixed(other_language))
        found[other_language.code] = [e for e in ranked if e.occurrences >= min_count][:top]
    if not any(found.values()):
        warn(f"no term occurs {min_count} times or more with the same translation")
    if output_format == "xlsx":
        with open_binary_output(output) as binary:
            entries.write_xlsx(binary, found)
        return
    with open_output(output) as stream:
        if output_format == "tbx":
            stream.writelines(exchange.tbx_lines(found, zh_is_source))
        else:
            stream.writelines(entries.WRITERS[output_format](found))
