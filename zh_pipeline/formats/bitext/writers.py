"""Write beads or a glossary in any format: as text in pieces, or as the bytes of a workbook."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

from zh_pipeline.formats.bitext import beads, entries, exchange
from zh_pipeline.formats.bitext.rows import Aligned, bead_rows


def write_beads(
    documents: Iterable[Aligned],
    output_format: str,
    zh_is_source: bool = True,
    unit: str = "sentence",
    warn: Callable[[str], None] = warnings.warn,
) -> Iterator[str | bytes]:
    """Yield a table, JSONL, TSV, TMX, XLSX or HTML."""
    if output_format == "xlsx":
        yield _workbook(beads.write_xlsx, documents)
    elif output_format == "tmx":
        listed = list(documents)
        yield from exchange.tmx_lines(listed, zh_is_source, unit)
        if left_out := sum(row.remark == "unaligned" for row in bead_rows(listed)):
            warn(f"TMX holds pairs only, so it leaves out the unaligned segments: {left_out:,}")
    else:
        yield from beads.WRITERS[output_format](documents)


def write_entries(
    glossaries: entries.Glossaries, output_format: str, zh_is_source: bool = True
) -> Iterator[str | bytes]:
    """Yield a table, JSONL, TSV, TBX or XLSX."""
    if output_format == "xlsx":
        yield _workbook(entries.write_xlsx, glossaries)
    elif output_format == "tbx":
        yield from exchange.tbx_lines(glossaries, zh_is_source)
    else:
        yield from entries.WRITERS[output_format](glossaries)


def _workbook(write: Callable[[BinaryIO, Any], None], content: Any) -> bytes:
    write(stream := io.BytesIO(), content)
    return stream.getvalue()
