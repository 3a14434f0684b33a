"""Write a glossary as a table, JSONL, TSV or XLSX."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import BinaryIO

from zh_pipeline.alignment.glossary.entry import Entry
from zh_pipeline.formats.bitext.delimited import tsv_line
from zh_pipeline.formats.bitext.xlsx import write_sheet
from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.table import format_table

_EXAMPLE_CHARACTERS = 24

Glossaries = Mapping[str, Sequence[Entry]]
"""The entries for each language's code."""


def _columns(language: str) -> dict[str, int]:
    return {
        "zh": 22,
        language: 36,
        "count": 9,
        "score": 9,
        "zh_example": 50,
        f"{language}_example": 70,
    }


def table_lines(glossaries: Glossaries) -> Iterator[str]:
    """Show each term with the stretch of its example that holds it."""
    for number, (language, entries) in enumerate(glossaries.items()):
        rows = [(e.zh, e.other, str(e.occurrences), excerpt(e.zh, e.zh_example)) for e in entries]
        yield "\n" * bool(number)
        yield format_table([("zh", language, "count", "example"), *rows], right={2})


def excerpt(phrase: str, text: str) -> str:
    """Give a short stretch of Chinese text around a phrase."""
    start = max(0, min(text.find(phrase) - 8, len(text) - _EXAMPLE_CHARACTERS))
    end = start + _EXAMPLE_CHARACTERS
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def jsonl_lines(glossaries: Glossaries) -> Iterator[str]:
    """Give one object for each entry."""
    for language, entries in glossaries.items():
        yield from (dump_row(dict(zip(_columns(language), e, strict=True))) for e in entries)


def tsv_lines(glossaries: Glossaries) -> Iterator[str]:
    """Give the same fields with no header, as translation tools expect of a glossary."""
    return map(tsv_line, chain(*glossaries.values()))


def write_xlsx(stream: BinaryIO, glossaries: Glossaries) -> None:
    """Write the same fields as a sheet."""
    rows = ((entry, False) for entry in chain(*glossaries.values()))
    write_sheet(stream, _columns("/".join(glossaries)), rows)


WRITERS = {"table": table_lines, "jsonl": jsonl_lines, "tsv": tsv_lines}
