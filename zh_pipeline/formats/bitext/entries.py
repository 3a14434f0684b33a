"""Write a glossary as a table, JSONL, TSV or XLSX."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO

from zh_pipeline.alignment.glossary.entry import Entry
from zh_pipeline.formats.bitext.delimited import tsv_line
from zh_pipeline.formats.bitext.xlsx import write_sheet
from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.table import format_table

_EXAMPLE_CHARACTERS = 24


def _columns(language: str) -> dict[str, int]:
    return {
        "zh": 22,
        language: 36,
        "count": 9,
        "score": 9,
        "zh_example": 50,
        f"{language}_example": 70,
    }


def table_lines(entries: Sequence[Entry], language: str) -> Iterator[str]:
    """Show each term with the stretch of its example that holds it."""
    rows = [(entry.zh, entry.other, str(entry.occurrences), _excerpt(entry)) for entry in entries]
    yield format_table([("zh", language, "count", "example"), *rows], right={2})


def _excerpt(entry: Entry) -> str:
    text = entry.zh_example
    start = max(0, min(text.find(entry.zh) - 8, len(text) - _EXAMPLE_CHARACTERS))
    end = start + _EXAMPLE_CHARACTERS
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def jsonl_lines(entries: Sequence[Entry], language: str) -> Iterator[str]:
    """Give one object for each entry."""
    return (dump_row(dict(zip(_columns(language), entry, strict=True))) for entry in entries)


def tsv_lines(entries: Sequence[Entry], language: str) -> Iterator[str]:
    """Give the same fields with no header, as translation tools expect of a glossary."""
    return map(tsv_line, entries)


def write_xlsx(stream: BinaryIO, entries: Sequence[Entry], language: str) -> None:
    """Write the same fields as a sheet."""
    write_sheet(stream, _columns(language), ((entry, False) for entry in entries))


WRITERS = {"table": table_lines, "jsonl": jsonl_lines, "tsv": tsv_lines}
