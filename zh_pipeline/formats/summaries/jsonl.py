"""Summaries as JSON Lines: every sentence comes back, with its rank."""

from collections.abc import Iterable, Iterator
from typing import Any

from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.summaries.results import Result


def write_jsonl(results: Iterable[Result], titled: bool) -> Iterator[str]:
    """Yield a row for each result."""
    for result in results:
        row = {"id": result.id, "summary": result.lines(), "sentences": list(_sentences(result))}
        yield dump_row(row if result.keywords is None else row | {"keywords": result.keywords})


def _sentences(result: Result) -> Iterator[dict[str, Any]]:
    ranks, chosen = result.ranks(), set(result.summary.chosen)
    for number, (source, index) in enumerate(result.sentences()):
        fields = {
            "text": source.written(index),
            "rank": ranks[number],
            "salience": round(result.summary.salience[number], 4),
            "selected": number in chosen,
        }
        if source.bounds:
            fields["start"], fields["end"] = source.bounds[index]
        if len(result.sources) > 1:
            fields["source"] = source.id
        yield fields
