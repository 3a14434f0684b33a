"""Write alignments as a table, JSONL, TSV, XLSX or HTML."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from zh_pipeline.formats.bitext.codes import zh_codes
from zh_pipeline.formats.bitext.delimited import tsv_line
from zh_pipeline.formats.bitext.rows import Aligned, bead_rows
from zh_pipeline.formats.bitext.xlsx import write_sheet
from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.page import escape, page
from zh_pipeline.formats.table import format_table, printable

_STYLE = """
table { width: 100%; table-layout: fixed; }
td { overflow-wrap: anywhere; }
th:first-child { width: 36%; }
th:last-child { width: 6.5rem; }
td:last-child { color: var(--muted); font-size: .85rem; }
.doubtful { background: #fff2cc; }
.unaligned { background: #f1f3f5; }
"""


def table_lines(documents: Iterable[Aligned]) -> Iterator[str]:
    """Show both sides next to each other, with `?` on the beads that deserve a look."""
    width = max(20, (shutil.get_terminal_size((120, 24)).columns - 12) // 2)
    for number, document in enumerate(documents):
        rows = [
            (f"{row.confidence:.2f}{' ?' * bool(row.remark)}", row.zh, row.other)
            for row in bead_rows([document])
        ]
        yield "\n" * bool(number) + f"# {printable(str(document.id))}\n"
        yield format_table([("sure", "zh", document.language), *rows], max_width=width)


def jsonl_lines(documents: Iterable[Aligned]) -> Iterator[str]:
    """Give the beads by the numbers of their segments, and the segments of a text that was raw."""
    for document in documents:
        alignment, language = document.alignment, document.language
        beads = [
            {"zh": zh, language: other, "confidence": sure} for zh, other, sure in alignment.beads
        ]
        row = {"id": document.id, "beads": beads}
        for code, side in ("zh", alignment.zh), (language, alignment.other):
            if not side.is_given:
                row |= {code: side.texts, f"{code}_offsets": side.spans}
        yield dump_row(row | ({"warning": alignment.warning} if alignment.warning else {}))


def tsv_lines(documents: Iterable[Aligned]) -> Iterator[str]:
    """Give Chinese, translation, confidence and document, with no header."""
    return map(tsv_line, bead_rows(documents))


def write_xlsx(stream: BinaryIO, documents: Iterable[Aligned]) -> None:
    """Write a sheet to correct by hand, with the beads that deserve a look in yellow."""
    documents = list(documents)
    language = "/".join(dict.fromkeys(document.language for document in documents))
    widths = {"zh": 55, language: 80, "confidence": 13, "check": 11, "document": 20}
    rows = (
        ((*row[:3], row.remark, row.document), bool(row.remark)) for row in bead_rows(documents)
    )
    write_sheet(stream, widths, rows)


def html_lines(documents: Iterable[Aligned]) -> Iterator[str]:
    """Show both sides next to each other, with doubtful and unaligned beads shaded."""
    return page("Alignment", _html_body(list(documents)), _STYLE, lang="en")


def _html_body(documents: Sequence[Aligned]) -> Iterator[str]:
    codes = zh_codes([document.alignment.zh.text for document in documents])
    for document, code in zip(documents, codes, strict=True):
        rows, language = list(bead_rows([document])), document.language
        remarks = [row.remark for row in rows]
        yield f"<h2>{escape(str(document.id))}</h2>\n"
        if document.alignment.warning:
            yield f"<p><strong>Warning: {escape(document.alignment.warning)}.</strong></p>\n"
        yield (
            f"<p>{len(rows):,} beads: {remarks.count('doubtful'):,} doubtful, "
            f"{remarks.count('unaligned'):,} unaligned.</p>\n"
            f"<table>\n<tr><th>{code}</th><th>{language}</th><th>confidence</th></tr>\n"
        )
        for row in rows:
            yield (
                f'<tr class="{row.remark or "sure"}"><td lang="{code}">{escape(row.zh)}</td>'
                f'<td lang="{language}">{escape(row.other)}</td>'
                f"<td>{row.confidence:.2f} {row.remark}</td></tr>\n"
            )
        yield "</table>\n"


WRITERS = {"table": table_lines, "jsonl": jsonl_lines, "tsv": tsv_lines, "html": html_lines}
