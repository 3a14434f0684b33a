"""Tables as TSV, which has no quoting, and as CSV."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from statistics import mode

from zh_pipeline.errors import InputError
from zh_pipeline.formats.text import read_text, source_name

# A dash that opens a line of dialogue calls nothing, so it is left alone.
_FORMULA = re.compile(r"'*\"?(?:[=@+]|-(?:\S|.*[(|]))")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SAMPLE_LINES = 200


def tsv_line(cells: Iterable[object]) -> str:
    """Join cells. One that a spreadsheet would run gets an apostrophe; `read_table` drops it."""
    texts = (re.sub(r"[\t\r\n]+", " ", str(cell)) for cell in cells)
    return "\t".join(f"'{text}" if _FORMULA.match(text) else text for text in texts) + "\n"


def read_table(path: Path, encoding: str | None = None) -> list[list[str]]:
    """Read rows parted by tabs, or else semicolons, commas or bars. Skip a title above them."""
    text = read_text(path, encoding)
    lines = text.split("\n")
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip()]
    separator = max(
        "\t;,|", key=lambda mark: sum(mark in line for line in sample) * (2 if mark == "\t" else 1)
    )
    if separator == "\t":
        width = mode(line.count("\t") + 1 for line in sample) if sample else 0
        rows = [_tabbed_cells(line, width) for line in lines]
    else:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True
        )
        try:
            rows = list(reader)
        except csv.Error as error:
            raise InputError(
                f"{source_name(path)}:{reader.line_num}: not valid CSV: {error}"
            ) from error
    start = next((number for number, row in enumerate(rows) if len(row) > 1), len(rows))
    for number, row in enumerate(rows[start:], start + 1):
        if len(row) == 1 and row[0].strip():
            raise InputError(
                f"{source_name(path)}:{number}: one cell where {separator!r} should part two"
            )
    return [[_unguarded(cell) for cell in row] for row in rows[start:]]


def _tabbed_cells(line: str, usual_width: int) -> list[str]:
    """Undo a spreadsheet's quoting, and leave a quotation as it is."""
    cells = line.split("\t")
    if (
        len(cells) > usual_width
        and len(quoted := next(csv.reader([line], "excel-tab"))) == usual_width
    ):
        return quoted  # a cell holds a tab
    matches = [_QUOTED.fullmatch(cell) for cell in cells]
    all_quoted = all(match or not cell for match, cell in zip(matches, cells, strict=True))
    return [
        match[1].replace('""', '"') if match and (all_quoted or '""' in match[1]) else cell
        for match, cell in zip(matches, cells, strict=True)
    ]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
