"""Write phrase pairs as a table, JSONL, TSV or a Moses phrase table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from zh_pipeline.formats.bitext.delimited import tsv_line
from zh_pipeline.formats.bitext.entries import excerpt
from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.phrases.moses import moses_lines
from zh_pipeline.formats.table import format_table
from zh_pipeline.phrases.results import Mined
from zh_pipeline.phrases.table import Entry, merge

Documents = Iterable[tuple[Any, Mined]]
"""Each pair of documents under its id."""


def _entries(documents: Documents) -> list[Entry]:
    return merge(mined for _, mined in documents)


def table_lines(documents: Documents) -> Iterator[str]:
    """Show each distinct pair with the stretch of its Chinese sentence that holds it."""
    if entries := _entries(documents):
        languages = "/".join(sorted({entry.language for entry in entries}))
        rows = [
            (e.zh, e.other, f"{e.score:.2f}", str(e.occurrences), excerpt(e.zh, e.zh_sentence))
            for e in entries
        ]
        header = "zh", languages, "score", "count", "example"
        yield format_table([header, *rows], right={2, 3}, max_width=50)


def tsv_lines(documents: Documents) -> Iterator[str]:
    """Give each distinct pair, its score and count, and its two sentences. There is no header."""
    return (tsv_line(entry[:6]) for entry in _entries(documents))


def json_row(name: Any, mined: Mined) -> dict[str, Any]:
    """Give one pair of documents with every occurrence of its phrase pairs."""
    code = mined.language
    fields = "zh", code, "score", "zh_sentence", f"{code}_sentence", "zh_offsets", f"{code}_offsets"
    counts = Counter(pair[:2] for pair in mined.pairs)
    pairs = [dict(zip(fields, p, strict=False), count=counts[p[:2]]) for p in mined.pairs]
    return {"id": name, "pairs": pairs} | ({"warning": mined.warning} if mined.warning else {})


def jsonl_lines(documents: Documents) -> Iterator[str]:
    """Give a row for each pair of documents, as soon as it is mined."""
    return (dump_row(json_row(name, mined)) for name, mined in documents)


WRITERS = {
    "table": table_lines,
    "jsonl": jsonl_lines,
    "tsv": tsv_lines,
    "moses": lambda documents: moses_lines(mined for _, mined in documents),
}


def write_phrases(
    documents: Documents, output_format: str, warn: Callable[[str], None]
) -> Iterator[str]:
    """Write in one of the formats of `WRITERS`, and say so if that comes to nothing."""
    is_empty = True
    for part in WRITERS[output_format](documents):
        is_empty = False
        yield part
    if is_empty:
        warn("no phrase pairs were found")
