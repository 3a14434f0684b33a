"""Cut a text into the units that are ranked: sentences, or passages of a run-on one."""

import re
from collections.abc import Iterable
from itertools import pairwise

from zh_pipeline.salience.fitness import dateline_length, ends_with_stop
from zh_pipeline.speech.cutting import sentence_cuts
from zh_pipeline.text.script import fold
from zh_pipeline.text.sentences import sentence_spans, trimmed_spans
from zh_pipeline.text.wrapping import stands_for_space

Bounds = tuple[int, int]

_LONGEST_WITHOUT_STOP = 150
_LONGEST = 1000
_WRAP = re.compile(r"(?<!\s)[^\S\n]*+\n\s*")


def unit_bounds(text: str, sentences: Iterable[Bounds] | None = None) -> list[Bounds]:
    """Give the offsets of each unit. Sentences come from the shared rules unless they are given.

    A dateline that opens a paragraph is a unit of its own.
    """
    units: list[Bounds] = []
    for start, end in sentence_spans(text) if sentences is None else sentences:
        opens_line = not units or "\n" in text[units[-1][1] : start]
        if opens_line and (length := dateline_length(text[start:end])):
            units.append((start, start + len(text[start : start + length].rstrip())))
            start += length
        if end - start > _LONGEST_WITHOUT_STOP:
            sentence = fold(text[start:end])
            if len(sentence) > _LONGEST or not ends_with_stop(sentence):
                passages = trimmed_spans(sentence, iter(sentence_cuts(sentence)))
                units += [(start + first, start + last) for first, last in passages]
                continue
        units.append((start, end))
    return units


def unit_texts(text: str, bounds: list[Bounds]) -> list[str]:
    """Give each unit with the whitespace after it."""
    starts = [start for start, _ in bounds]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def unwrapped(sentence: str) -> str:
    """Put a sentence on one line."""
    text = sentence.strip()
    return _WRAP.sub(lambda wrap: " " * stands_for_space(text, *wrap.span()), text)


def readable(sentence: str) -> str:
    """Put a sentence on one line, without the dateline that may open it."""
    return unwrapped(sentence[dateline_length(sentence) :])
