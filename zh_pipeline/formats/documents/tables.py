"""Read a table whose rows are documents: find its header, its text and its ids."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, groupby, islice, zip_longest
from statistics import median
from typing import NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.delimited import NumberedRow, delimited_rows
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.formats.jsonl import Row
from zh_pipeline.text.patterns import HAN

_TEXT_HEADERS = (
    "text content body article sentence 內容 内容 內文 内文 正文 本文 全文 文本 文章 句子 zh 中文"
).split()
_ID_HEADERS = ("id", "編號", "编号", "序號", "序号")
_HAN = re.compile(f"[{HAN}]")
_LABEL = re.compile(r"[\w ()（）/#.-]{0,20}")
_HEADER_ROWS, _SAMPLE_ROWS = 10, 200


class Sheet(NamedTuple):
    """One table. Its rows may be read only once, and before those of the next."""

    name: str
    rows: Iterator[NumberedRow]


class _Layout(NamedTuple):
    first_row: int
    text: int
    id: int | None


def read_sheets(file: File, kind: str, reading: Reading) -> Iterator[Sheet]:
    """Yield the one table of a CSV or TSV file, or each of a workbook."""
    name = source_name(file)
    if kind != "xlsx":
        yield Sheet(name, delimited_rows(file, reading.encoding, reading.reject))
        return
    from zh_pipeline.formats.documents.workbook import workbook_rows

    for title, rows in groupby(workbook_rows(file), lambda found: found[0]):
        yield Sheet(f"{name}, sheet {title}", (row for _, row in rows))


def table_documents(file: File, kind: str, reading: Reading) -> Iterator[Row]:
    """Yield a document for each row. With no column of ids, they count from 0."""
    indices, passed_over, is_read = count(), [], False
    for name, rows in read_sheets(file, kind, reading):
        sample = list(islice(rows, _SAMPLE_ROWS))
        if not sample:
            continue
        try:
            layout = _layout([cells for _, cells in sample], name, reading)
        except InputError as error:
            passed_over.append(error)
            continue
        is_read, width = True, max(len(cells) for _, cells in sample[: layout.first_row + 1])
        header_width = len(sample[layout.first_row - 1][1]) if layout.first_row else width
        for number, cells in chain(sample[layout.first_row :], rows):
            place, index = f"{name}:{number}", next(indices)
            with reading.record(place):
                if kind != "xlsx" and _is_misshapen(cells, header_width, layout.text):
                    raise InputError(
                        f"{place}: {len(cells)} cells where the table has {header_width}; "
                        "a cell that holds the separator or a line break needs quotes"
                    )
                given_id = _cell(cells, layout.id).strip()
                yield Row({"text": _cell(cells, layout.text)}, given_id or index, place)
    if passed_over and not is_read:
        raise passed_over[0]
    for fault in passed_over:
        reading.warn(f"left out {fault}")


def _is_misshapen(cells: Sequence[str], width: int, text_column: int) -> bool:
    return any(map(str.strip, cells[width:])) or len(cells) <= text_column


def _cell(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _layout(sample: list[list[str]], name: str, reading: Reading) -> _Layout:
    wanted = [reading.column.strip().casefold()] if reading.column else _TEXT_HEADERS
    usual_width = median(sum(map(bool, cells)) for cells in sample)
    start = next(n for n, row in enumerate(sample) if sum(map(bool, row)) >= min(2, usual_width))
    for number, row in enumerate(sample[start:_HEADER_ROWS], start):
        labels = [cell.strip().casefold() for cell in row]
        if named := [labels.index(label) for label in wanted if label in labels]:
            return _Layout(number + 1, named[0], _id_column(row))
    columns = list(zip_longest(*sample[start:], fillvalue=""))
    sizes = [len(_HAN.findall("".join(column))) for column in columns]
    if reading.column and reading.column.isdecimal() and 0 < int(reading.column) <= len(columns):
        text = int(reading.column) - 1
    elif not reading.column and 3 * max(sizes) > 2 * sum(sizes):
        text = sizes.index(max(sizes))
    else:
        problem = (
            f"no column is {reading.column!r}" if reading.column else "which column is the text?"
        )
        found = ", ".join(cell[:20] for cell in sample[start][:12])
        raise InputError(f"{name}: {problem} Give --column a name or a number (first row: {found})")
    first, *others = columns[text]
    has_header = _id_column(sample[start]) is not None or (
        all(map(_LABEL.fullmatch, sample[start]))
        and (not _HAN.search(first) or 2 * len(first) < median(map(len, others or [""])))
    )
    if has_header and not reading.column:
        reading.warn(f"{name}: reading the column headed {first!r}; --column names another")
    return _Layout(start + has_header, text, _id_column(sample[start]))


def _id_column(header: Sequence[str]) -> int | None:
    return next(
        (n for n, cell in enumerate(header) if cell.strip().casefold() in _ID_HEADERS), None
    )
