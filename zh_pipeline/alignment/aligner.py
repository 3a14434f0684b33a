"""Align documents and link words, without spaCy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from zh_pipeline.alignment import checks
from zh_pipeline.alignment.bitext import Bead, Bitext, Group
from zh_pipeline.alignment.lexicon import Lexicon, bundled_lexicon
from zh_pipeline.alignment.links import Link, TokenPair, check_size, link_words
from zh_pipeline.alignment.methods import LEXICAL, bead_methods, find_method
from zh_pipeline.alignment.paragraphs import paragraph_beads
from zh_pipeline.alignment.search.verdict import weigh
from zh_pipeline.alignment.segments import Segments, check_unit
from zh_pipeline.alignment.tokens import other_words, zh_words
from zh_pipeline.runtime.encoder import Encoder, load_encoder

DOUBTFUL = 0.8
"""A bead with less confidence than this deserves a look."""

_LEAST_MATCHED = 0.25  # of the shorter side, in documents that translate each other
_LINK_BATCH, _ENCODER_BATCH = 5000, 256

Side = str | Sequence[str] | Segments
"""A raw text, or segments that are never cut again."""


@dataclass(frozen=True)
class Alignment:
    """Every segment of both sides is in exactly one bead."""

    zh: Segments
    other: Segments
    beads: list[Bead]
    warning: str | None = None

    @classmethod
    def of_pairs(cls, pairs: Sequence[tuple[str, str]]) -> "Alignment":
        """Take pairs that someone has aligned or checked as certain."""
        zh, other = (Segments.of([pair[side] for pair in pairs]) for side in (0, 1))
        return cls(zh, other, [Bead((n,), (n,), 1.0) for n in range(len(pairs))])

    def without_doubts(self, least_confidence: float) -> "Alignment":
        """Part the sides of each bead whose confidence is less."""
        beads = []
        for zh, other, confidence in self.beads:
            if zh and other and confidence < least_confidence:
                beads += [Bead(zh, (), 0.0), Bead((), other, 0.0)]
            else:
                beads.append(Bead(zh, other, confidence))
        return replace(self, beads=beads)

    def texts(self, bead: Bead) -> tuple[str, str]:
        """Return both sides of a bead as running text."""
        return self.zh.joined(bead.zh), self.other.joined(bead.other)


class Aligner:
    """Aligns Chinese with one other language: that of its lexicon."""

    def __init__(
        self,
        method: str = LEXICAL,
        unit: str = "sentence",
        lexicon: Lexicon | None = None,
        encoder: str | None = None,
    ) -> None:
        check_unit(unit)
        self._method = None if method == LEXICAL else find_method(bead_methods, method, LEXICAL)
        self.method, self.unit, self.encoder_name = method, unit, encoder
        self.lexicon = lexicon or bundled_lexicon()

    @property
    def _encoder(self) -> Encoder | None:
        return load_encoder(self.encoder_name) if self.encoder_name else None

    def align(self, zh: Side, other: Side) -> Alignment:
        """Align a Chinese document with its translation."""
        return next(self.align_all([(zh, other)]))

    def align_all(self, pairs: Iterable[tuple[Side, Side]]) -> Iterator[Alignment]:
        """Align pairs of documents. The default method takes one at a time; the others take all."""
        prepared: Iterable[tuple[Alignment, Bitext]] = (self._prepare(*pair) for pair in pairs)
        found = None
        if self._method is not None:
            prepared = list(prepared)
            found = iter(self._method([bitext for blank, bitext in prepared if not blank.warning]))
        for blank, bitext in prepared:
            if blank.warning:
                alignment = blank
            else:
                alignment = self._judge(blank, bitext, next(found) if found else None)
            if self.unit == "paragraph" and not (blank.zh.is_given or blank.other.is_given):
                beads = paragraph_beads(bitext, alignment.beads)
                zh, other = blank.zh.paragraphs(), blank.other.paragraphs()
                alignment = Alignment(zh, other, beads, alignment.warning)
            yield alignment

    def cut(self, zh: Side, other: Side) -> tuple[Segments, Segments]:
        """Cut raw texts into units. Refuse them if they are too long or in the wrong order."""
        sides = Segments.of(zh, self.unit), Segments.of(other, self.unit)
        checks.check_order(sides[0].text, sides[1].text)
        return sides

    def tokenize(self, zh: str | list[str], other: str | list[str]) -> tuple[list[str], list[str]]:
        """Cut a sentence pair into words, unless given them. Refuse what `link` cannot take."""
        zh = zh_words(zh, self.lexicon) if isinstance(zh, str) else zh
        other = other_words(other, self.lexicon.language) if isinstance(other, str) else other
        check_size((zh, other))
        checks.check_order(" ".join(zh), " ".join(other))
        return zh, other

    def link(self, pairs: Iterable[TokenPair]) -> Iterator[list[Link]]:
        """Link the tokens of sentence pairs."""
        remaining, size = iter(pairs), _ENCODER_BATCH if self.encoder_name else _LINK_BATCH
        while batch := list(islice(remaining, size)):
            yield from link_words(self.lexicon, batch, self._encoder)

    def _prepare(self, zh_side: Side, other_side: Side) -> tuple[Alignment, Bitext]:
        zh, other = self.cut(zh_side, other_side)
        problem = checks.find_problem(zh.text, other.text)
        alone = [Bead(tuple(a), tuple(b), 0.0) for a, b in _completed([], len(zh), len(other))]
        bitext = Bitext(
            zh.texts, other.texts, self.lexicon, zh.paragraph_starts, other.paragraph_starts
        )
        return Alignment(zh, other, alone, problem), bitext

    def _judge(self, blank: Alignment, bitext: Bitext, groups: list[Group] | None) -> Alignment:
        verdict = weigh(bitext, self._encoder)
        best = verdict.best()
        matched = max(
            sum(len(g[side]) for g in best) / len(s)
            for side, s in enumerate((bitext.zh, bitext.other))
        )
        if matched < _LEAST_MATCHED:
            verdict = replace(verdict, relatedness=min(verdict.relatedness, matched))
        is_unrelated = verdict.relatedness < 0.5
        if groups is None:
            groups = [] if is_unrelated else best
        beads = verdict.rate(_completed(groups, len(bitext.zh), len(bitext.other)))
        return replace(blank, beads=beads, warning=checks.UNRELATED if is_unrelated else None)


def _completed(groups: Sequence[Group], zh_count: int, other_count: int) -> list[Group]:
    """Put beads in the order of the Chinese, and give each segment left over a bead of its own."""
    paired = sorted(((sorted(zh), sorted(other)) for zh, other in groups if zh and other))
    zh_left = sorted(set(range(zh_count)).difference(*(zh for zh, _ in paired)), reverse=True)
    other_left = sorted(set(range(other_count)).difference(*(b for _, b in paired)), reverse=True)
    result: list[Group] = []
    for zh, other in [*paired, ([zh_count], [other_count])]:
        while zh_left and zh_left[-1] < zh[0]:
            result.append(([zh_left.pop()], []))
        while other_left and other_left[-1] < other[0]:
            result.append(([], [other_left.pop()]))
        result.append((zh, other))
    return result[:-1]
