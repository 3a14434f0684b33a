"""Cut a text into the units that are ranked: sentences, or passages of a run-on one."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from zh_pipeline.salience.fitness import dateline_length, ends_with_stop
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold
from zh_pipeline.text.sentences import grapheme_end, sentence_spans, trimmed_spans
from zh_pipeline.text.wrapping import stands_for_space

Bounds = tuple[int, int]

_LONGEST_WITHOUT_STOP = 150
_LONGEST = 1000
_SHORTEST_PASSAGE, _LONGEST_PASSAGE = 20, 70
# Where to cut a run-on sentence, best first. They match folded text.
_PAUSES = (
    re.compile(r"[,;:](?!\d)[”’)]*"),
    re.compile(rf"(?<=[{HAN}])\s+(?=[{HAN}])"),
    re.compile(r"[吗呢吧啊嘛]|(?=然后|所以|但是|不过|另外|因此|那么|其实|首先|接下来|比如|如果)"),
    re.compile(r"\s|(?=因为|而且|今天|目前|现在|我们|大家)"),
)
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
                passages = trimmed_spans(sentence, _cuts(sentence))
                units += [(start + first, start + last) for first, last in passages]
                continue
        units.append((start, end))
    return units


def _cuts(text: str) -> Iterator[int]:
    cut = 0
    while len(text) - cut > _LONGEST_PASSAGE:
        earliest = cut + _SHORTEST_PASSAGE
        latest = min(cut + _LONGEST_PASSAGE, len(text) - _SHORTEST_PASSAGE)
        found = (match for pause in _PAUSES if (match := pause.search(text, earliest, latest)))
        match = next(found, None)
        cut = grapheme_end(text, match.end() if match else latest)
        yield cut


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
