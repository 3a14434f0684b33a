"""`Doc._.audio`, and the times, speaker and prosody of a `Span`.

A `Doc` holds plain data: for each timed sentence its offsets, times, speaker and features.
"""

from bisect import bisect_left, bisect_right
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from zh_pipeline.text.length import text_length

FORMAT_VERSION = 1  # of what a Doc stores, which users save in DocBins
TIMING = "zh_pipeline.speech.timing"


def timing_of(doc: Doc) -> dict[str, Any] | None:
    """Give what a Doc stores, unless it was copied from another."""
    timing = doc.user_data.get(TIMING)
    return timing if timing and timing["length"] == text_length(doc) else None


def _read(span: Span, field: str, last: bool = False) -> Any:
    """Read a field of the first or last timed sentence that a span touches."""
    timing = timing_of(span.doc)
    if not timing or field not in timing:
        return None
    first = bisect_right(timing["end_char"], span.start_char)
    after = bisect_left(timing["start_char"], span.end_char)
    return timing[field][after - 1 if last else first] if first < after else None


def _features(span: Span, field: str) -> dict[str, float | None] | None:
    from zh_pipeline.speech.prosody import named

    return None if (row := _read(span, field)) is None else named(row)


# No lambdas: spaCy pickles every extension for a spawned worker.
Doc.set_extension("audio", default=None, force=True)
Span.set_extension("start_time", getter=partial(_read, field="start"), force=True)
Span.set_extension("end_time", getter=partial(_read, field="end", last=True), force=True)
Span.set_extension("speaker", getter=partial(_read, field="speaker"), force=True)
Span.set_extension("prosody", getter=partial(_features, field="prosody"), force=True)
Span.set_extension("raw_prosody", getter=partial(_features, field="raw_prosody"), force=True)
