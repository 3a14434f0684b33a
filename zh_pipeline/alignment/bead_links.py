"""Link the words inside the beads of an alignment."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from zh_pipeline.alignment.aligner import Aligner, Alignment
from zh_pipeline.alignment.links import MOST_TOKENS
from zh_pipeline.alignment.segments import Segments
from zh_pipeline.alignment.tokens import Spans, zh_spans


class BeadLink(NamedTuple):
    """Two linked words, by their offsets in the two texts."""

    zh_start: int
    zh_end: int
    other_start: int
    other_end: int
    score: float
    bead: int


def link_beads(
    aligner: Aligner, alignment: Alignment, zh_words: Spans | None = None
) -> list[BeadLink]:
    """Link the words of each bead. `zh_words` replaces the lexicon's own cutting of the Chinese."""
    aligner = aligner.fixed(alignment.language)
    lexicon, zh, other = aligner.lexicon, alignment.zh, alignment.other
    pieces = []
    for number, bead in enumerate(alignment.beads):
        if bead.zh and bead.other:
            if zh_words is None:
                zh_places = _words(zh, bead.zh, partial(zh_spans, lexicon=lexicon))
            else:
                ends = ([bisect_left(zh_words, (at, at)) for at in zh.spans[n]] for n in bead.zh)
                zh_places = [word for first, end in ends for word in zh_words[first:end]]
            places = _words(other, bead.other, lexicon.language.token_spans)
            pieces += [(number, *piece) for piece in _manageable(zh_places, places)]
    pairs = (
        ([zh.text[a:b] for a, b in zh_places], [other.text[a:b] for a, b in places])
        for _, zh_places, places in pieces
    )
    return [
        BeadLink(*zh_places[link.zh], *places[link.other], link.score, number)
        for (number, zh_places, places), links in zip(pieces, aligner.link(pairs), strict=True)
        for link in links
    ]


def _words(segments: Segments, numbers: Sequence[int], cut: Callable[[str], Spans]) -> Spans:
    return [
        (segments.spans[number][0] + start, segments.spans[number][0] + end)
        for number in numbers
        for start, end in cut(segments.texts[number])
    ]


def _manageable(zh: Spans, other: Spans) -> Iterator[tuple[Spans, Spans]]:
    """Cut a huge bead into parts, at the same share of both sides."""
    parts = max(len(zh), len(other)) // MOST_TOKENS + 1
    for part in range(parts):
        yield (
            zh[part * len(zh) // parts : (part + 1) * len(zh) // parts],
            other[part * len(other) // parts : (part + 1) * len(other) // parts],
        )
