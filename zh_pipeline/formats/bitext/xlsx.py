"""Write Excel workbooks whose cells are always text or numbers, never formulas."""

from collections.abc import Iterable, Mapping, Sequence
from typing import BinaryIO

from zh_pipeline.errors import InputError

_MOST_CHARACTERS, _MOST_ROWS = 32_767, 1_048_575  # Excel's limits
_MARK_COLOUR = "FFF2CC"


def write_sheet(
    stream: BinaryIO, widths: Mapping[str, int], rows: Iterable[tuple[Sequence[object], bool]]
) -> None:
    """Write one sheet. `widths` names the columns, and each row says whether to mark it."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
    from openpyxl.utils import get_column_letter

    table = list(rows)
    if len(table) > _MOST_ROWS or any(
        len(str(v)) > _MOST_CHARACTERS for row, _ in table for v in row
    ):
        raise InputError("too much text for Excel, in one cell or in all; choose another --format")
    book = Workbook(write_only=True)
    wrapped, fill = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", _MARK_COLOUR)
    for kind, number_format in ("text", "@"), ("number", "General"):  # "@": still text once edited
        common = {"alignment": wrapped, "number_format": number_format, "font": Font("Calibri", 11)}
        book.add_named_style(NamedStyle(kind, **common))
        book.add_named_style(NamedStyle(f"marked {kind}", fill=fill, **common))
    book.add_named_style(NamedStyle("header", font=Font("Calibri", 11, bold=True)))
    sheet = book.create_sheet("zh-pipeline")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{len(table) + 1}"
    for column, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width

    def cell(value: object, style: str) -> object:
        made = WriteOnlyCell(
            sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value) if isinstance(value, str) else value
        )
        made.style = style
        if isinstance(value, str):
            made.data_type = "s"
        return made

    sheet.append([cell(name, "header") for name in widths])
    for row, is_marked in table:
        prefix = "marked " * is_marked
        sheet.append([cell(v, prefix + ("text" if isinstance(v, str) else "number")) for v in row])
    book.save(stream)
