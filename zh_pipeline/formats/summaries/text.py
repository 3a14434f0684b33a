"""Summaries as plain text, a sentence a line."""

from collections.abc import Iterable, Iterator

from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.formats.table import printable


def write_text(results: Iterable[Result], titled: bool) -> Iterator[str]:
    """Yield each summary, under its document's id if `titled`."""
    for number, result in enumerate(results):
        if titled:
            yield "\n" * (number > 0) + f"# {printable(result.title)}\n"
        yield from (f"{printable(line)}\n" for line in result.lines())
        if result.keywords:
            yield f"Keywords: {printable('、'.join(result.keywords))}\n"
