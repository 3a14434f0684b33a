"""Columns that line up in a terminal, where a Han character is two cells wide."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

_GAP = "  "
_LINE_BREAK = re.compile("[\t-\r\x85\u2028\u2029]+")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def display_width(text: str) -> int:
    """Count the terminal cells that `text` takes."""
    return len(text) if text.isascii() else cell_len(text)


def printable(text: str) -> str:
    """Put `text` on one line, with nothing in it that a terminal would obey."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", _LINE_BREAK.sub(" ", text))


def format_table(
    rows: Sequence[Sequence[str]], right: Collection[int] = (), max_width: int | None = None
) -> str:
    """Lay out rows of equal length; a header is just the first of them.

    The columns numbered in `right` are right-aligned. A cell wider than `max_width` goes on
    over further lines.
    """
    if max_width:
        rows = [line for row in rows for line in _wrap_row(row, max_width)]
    columns = []
    for number, column in enumerate(zip(*rows, strict=True)):
        cells = {cell: _measure(cell) for cell in set(column)}
        width = max(size for _, size in cells.values())
        pad = str.rjust if number in right else str.ljust
        padded = {cell: pad(text, width - size + len(text)) for cell, (text, size) in cells.items()}
        columns.append(map(padded.__getitem__, column))
    return "".join([_GAP.join(row).rstrip(" ") + "\n" for row in zip(*columns, strict=True)])


@lru_cache(maxsize=1 << 15)
def _measure(cell: str) -> tuple[str, int]:
    text = printable(cell)
    return text, display_width(text)


def _wrap_row(row: Sequence[str], width: int) -> list[tuple[str, ...]]:
    return list(zip_longest(*(_wrap(printable(cell), width) for cell in row), fillvalue=""))


def _wrap(text: str, width: int) -> list[str]:
    lines, used = [""], 0
    for word in re.findall(r"[!-\u2e7f]+ *|.[，。、；：！？」』）]* *", text):
        for piece in [word] if display_width(word) <= width else chop_cells(word, width):
            if used and used + display_width(piece.rstrip()) > width:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += display_width(piece)
    return [line.rstrip() for line in lines]
