"""Summaries as JSON Lines: every sentence comes back, with its rank."""

from collections.abc import Iterable, Iterator
from typing import Any

from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.speech.prosody import named


def write_jsonl(results: Iterable[Result], titled: bool) -> Iterator[str]:
    """Yield a row for each result."""
    for result in results:
        summary = [line.text for line in result.lines()]
        row = {"id": result.id, "summary": summary, "sentences": list(_sentences(result))}
        if result.keywords is not None:
            row["keywords"] = result.keywords
        if result.sections is not None:
            row["sections"] = list(_sections(result))
        yield dump_row(row)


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
        if cue := source.cue(index):
            fields |= {"start": cue.start, "end": cue.end, "speaker": cue.speaker}
        if len(result.sources) > 1:
            fields["source"] = source.id
        if result.prosody is not None and result.raw_prosody is not None:
            fields["prosody"] = named(result.prosody[number])
            fields["raw_prosody"] = named(result.raw_prosody[number])
        yield fields


def _sections(result: Result) -> Iterator[dict[str, Any]]:
    for section, (_, lines) in zip(result.sections or (), result.outline(), strict=False):
        yield {
            "first": section.sentences[0],
            "last": section.sentences[-1],
            **dict(zip(("start", "end"), result.times(section) or (), strict=False)),
            "keywords": section.keywords,
            "summary": [line.text for line in lines],
        }
