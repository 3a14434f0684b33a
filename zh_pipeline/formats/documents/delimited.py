"""Stream the rows of CSV or TSV, whatever parts their cells."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, source_name, suffix_of
from zh_pipeline.formats.jsonl import Reject, stop
from zh_pipeline.formats.text import DAMAGE, MAX_LINE_CHARACTERS, damage_error, read_lines

NumberedRow = tuple[int, list[str]]
"""The line on which a row starts, from 1, and its cells."""

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?', re.IGNORECASE)  # Excel's
# A dash that opens a line of dialogue calls nothing, so it is left alone.
_FORMULA = re.compile(r"'*\"?(?:[=@+]|-(?:\S|.*[(|]))")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_SAMPLE_LINES = 200
_LEAST_SHARE = 0.2  # of the rows, that a separator must part alike
_CELL_LINES = 2_000  # that a quoted cell of TSV may run over


def guarded(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run. Reading drops it again."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def delimited_rows(
    file: File, encoding: str | None = None, reject: Reject = stop
) -> Iterator[NumberedRow]:
    """Yield the rows that hold anything. Cells are parted by tabs, semicolons, commas or bars."""
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    name, lines = source_name(file), read_lines(file, encoding, marking=True)
    sample = list(islice(lines, _SAMPLE_LINES))
    separators = _SEPARATORS
    if sample and (declared := _DECLARED.fullmatch(sample[0])):
        separators, sample[0] = declared[1], ""
    separator, width = _shape(sample, separators, suffix_of(file) == "csv")
    lines = chain(sample, lines)
    for number, row in _tabbed(lines, width) if separator == "\t" else _quoted(lines, separator):
        place = f"{name}:{number}"
        if isinstance(row, csv.Error):
            reject(InputError(f"{place}: not valid CSV: {row}"), place, None)
        elif any(DAMAGE in cell for cell in row):
            reject(damage_error(place), place, None)
        elif any(map(str.strip, row)):
            yield number, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row]


def _shape(sample: list[str], separators: str, is_csv: bool) -> tuple[str, int]:
    """Choose the separator that gives the most rows of one width, and give that width."""
    best = (_LEAST_SHARE, "\t", 1)  # one column
    for separator in filter("".join(sample).__contains__, separators):
        rows = _tabbed(sample, 0) if separator == "\t" else _quoted(sample, separator)
        widths = Counter(
            len(r) if isinstance(r, list) else -1 for _, r in rows if r not in ([], [""])
        )
        total, faulty, _ = widths.total(), widths.pop(-1, 0), widths.pop(1, 0)
        width, count = widths.most_common(1)[0] if widths else (2, 0)
        # A row with a stray quote counts a little, so that the fault is reported.
        share = (count + faulty / 4) / max(total, 1) * (1 if is_csv or separator != "\t" else 2)
        best = max(best, (share, separator, width), key=lambda shape: shape[0])
    return best[1:]


def _quoted(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str] | csv.Error]]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, strict=True, skipinitialspace=True)
    while True:
        number = reader.line_num + 1
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            lost = f"; lines up to {reader.line_num} are part of it" * (reader.line_num > number)
            yield number, csv.Error(f"{error}{lost}")


def _tabbed(lines: Iterable[str], width: int) -> Iterator[tuple[int, list[str] | csv.Error]]:
    """TSV comes with a spreadsheet's quoting or with none, where a cell may open with a quote."""
    remaining, ahead, number = iter(lines), deque[str](), 1
    while True:
        ahead.extend(islice(remaining, 0 if ahead else 1))
        if not ahead:
            return
        cells, used = _tabbed_cells(ahead[0], width), 1
        if cells[-1].startswith('"') and ahead[0].rpartition("\t")[2].count('"') % 2:
            ahead.extend(islice(remaining, _CELL_LINES - len(ahead)))
            cells, used = _continued_row(ahead, width) or (cells, 1)
        yield number, cells
        for _ in range(used):
            ahead.popleft()
        number += used


def _continued_row(lines: deque[str], width: int) -> tuple[list[str], int] | None:
    """Read a quoted cell that runs over lines, unless each of those is a whole row."""
    reader = csv.reader((line + "\n" for line in lines), "excel-tab", strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        widths = {line.count("\t") + 1 for line in islice(lines, reader.line_num)}
        if width in (0, len(cells)) and (widths != {len(cells)} or len(cells) == 1):
            return cells, reader.line_num
    return None


def _tabbed_cells(line: str, width: int) -> list[str]:
    """Undo a spreadsheet's quoting, and leave a quotation as it is."""
    cells = line.split("\t")
    if '"' not in line:
        return cells
    if len(cells) > width:
        with suppress(csv.Error):
            quoted = next(csv.reader([line], "excel-tab", strict=True))
            if len(quoted) == width or (not width and len(quoted) < len(cells)):
                return quoted  # a cell holds a tab
    matches = [_QUOTED.fullmatch(cell) for cell in cells]
    all_quoted = all(match or not cell for match, cell in zip(matches, cells, strict=True))
    return [
        match[1].replace('""', '"') if match and (all_quoted or '""' in match[1]) else cell
        for match, cell in zip(matches, cells, strict=True)
    ]
