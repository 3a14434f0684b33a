"""Stream the rows of an Excel workbook."""

import warnings
from collections.abc import Iterator

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from zh_pipeline.formats.documents.archive import open_archive
from zh_pipeline.formats.documents.delimited import NumberedRow
from zh_pipeline.formats.files import File

MAX_XML_BYTES = 500_000_000
_MOST_ROWS = 1_048_576  # Excel's limit. A sheet that numbers a row beyond it is damaged


def workbook_rows(file: File) -> Iterator[tuple[str, NumberedRow]]:
    """Yield each row that holds anything, with the name of its sheet. Hidden sheets stay out."""
    with open_archive(file, "an Excel workbook", MAX_XML_BYTES) as archive:
        with warnings.catch_warnings(action="ignore"):  # of styles, which we do not read
            book = load_workbook(archive, read_only=True, data_only=True, keep_links=False)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record the wrong ones
            for number, values in enumerate(
                sheet.values if sheet.sheet_state == "visible" else (), 1
            ):
                if number > _MOST_ROWS:
                    raise ValueError("too many rows")
                cells = ["" if value is None else _text(value) for value in values]
                while cells and not cells[-1].strip():
                    cells.pop()
                if cells:
                    yield sheet.title, (number, cells)


def _text(value: object) -> str:
    return unescape(str(value).replace("_x000D_\n", "\n")).replace("\r\n", "\n")
