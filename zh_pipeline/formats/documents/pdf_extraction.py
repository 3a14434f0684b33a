"""A program that takes a PDF on stdin, and prints the lines of each page as one row of JSON.

It is a process of its own because PDFium is not thread-safe, and sets no limit on what a page
may expand to. It imports nothing of this package, so that it starts quickly.
"""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

LOCKED, DAMAGED, TOO_LONG = 3, 4, 5
"""Exit statuses."""

_HYPHEN_AT_LINE_END = "\x02"
_LINE_END = re.compile(f"[\n{_HYPHEN_AT_LINE_END}]")
_LOOSE_GAP, _CELL_GAP = 0.6, 1.5  # in heights of a line
_FIRST_WIDE = "\u2e80"


def main(max_characters: int, max_memory: int, max_seconds: int) -> int:
    """Print `[width, height, has a picture, [[text, left, bottom, right, top, size], ...]]`."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no limits, and macOS few
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (max_seconds, max_seconds))
        resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    import pypdfium2 as pdfium

    try:
        for page in pdfium.PdfDocument(sys.stdin.buffer.read()):
            text = page.get_textpage()
            if (max_characters := max_characters - text.count_chars()) < 0:
                return TOO_LONG
            pictures = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
            left, bottom, right, top = page.get_bbox()
            print(json.dumps([right - left, top - bottom, any(pictures), list(_lines(text))]))
            page.close()
    except pdfium.PdfiumError as error:
        locks = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        return LOCKED if error.err_code in locks else DAMAGED
    return 0


def _lines(page: Any) -> Iterator[tuple]:
    """Cut where PDFium ends a line, and at a gap as wide as that between a table's cells."""
    from pypdfium2 import raw

    codes = (raw.FPDFText_GetUnicode(page.raw, index) for index in range(page.count_chars()))
    text = "".join([chr(code) if 0 < code <= sys.maxunicode else "\ufffd" for code in codes])
    line: list[int] = []
    before, box = raw.FS_RECTF(), raw.FS_RECTF()
    for index, character in enumerate(text):
        if character.isspace():
            continue
        raw.FPDFText_GetLooseCharBox(page.raw, index, box)
        if line:
            gap, spaces = _gap(before, box), range(line[-1] + 1, index)
            if gap > _CELL_GAP or _LINE_END.search(text, line[-1], index):
                yield _line(page, text, line)
                line = []
            elif gap > _LOOSE_GAP or min(character, text[line[-1]]) < _FIRST_WIDE:
                line += spaces
            else:  # PDFium takes the looseness of justified Chinese for spaces
                line += [space for space in spaces if not raw.FPDFText_IsGenerated(page.raw, space)]
        line.append(index)
        before, box = box, before
    if line:
        yield _line(page, text, line)


def _gap(a: Any, b: Any) -> float:
    gap = max(b.left - a.right, a.left - b.right, b.bottom - a.top, a.bottom - b.top)
    return gap / max(a.top - a.bottom, a.right - a.left, b.top - b.bottom, 1)


def _line(page: Any, text: str, indices: list[int]) -> tuple:
    first, middle, last = indices[0], indices[len(indices) // 2], indices[-1]
    boxes = [page.get_charbox(index, loose=True) for index in (first, last)]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    size = max(_font_size(page, index) for index in (first, middle, last))
    written = "".join([text[index] for index in indices]).replace(_HYPHEN_AT_LINE_END, "-")
    # A character past U+FFFF may come as two surrogates.
    written = written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return written, min(lefts), min(bottoms), max(rights), max(tops), size


def _font_size(page: Any, index: int) -> float:
    from pypdfium2.raw import FS_MATRIX, FPDFText_GetFontSize, FPDFText_GetMatrix

    FPDFText_GetMatrix(page.raw, index, matrix := FS_MATRIX())
    return abs(FPDFText_GetFontSize(page.raw, index) * complex(matrix.c, matrix.d))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
