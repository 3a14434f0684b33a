"""Align documents and link words, without spaCy."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice

from zh_pipeline.alignment import checks
from zh_pipeline.alignment.bitext import Bead, Bitext, Group
from zh_pipeline.alignment.languages import (
    ENGLISH,
    Language,
    by_language,
    detect_language,
    find_language,
)
from zh_pipeline.alignment.learning import improve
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

TextPair = tuple[str, str]
Side = str | Sequence[str] | Segments
"""A raw text, or segments that are never cut again."""
SidePair = tuple[Side, Side] | tuple[Side, Side, Language | None]
"""A third item names the language that the translation is expected to be in."""
ExpectedPair = tuple[Sequence[str], Sequence[str], Language | None]


@dataclass(frozen=True)
class Alignment:
    """Every segment of both sides is in exactly one bead."""

    zh: Segments
    other: Segments
    beads: list[Bead]
    warning: str | None = None
    language: Language = ENGLISH

    @classmethod
    def of_pairs(cls, pairs: Sequence[TextPair], language: Language = ENGLISH) -> "Alignment":
        """Take pairs that someone has aligned or checked as certain."""
        zh, other = (Segments.of([pair[side] for pair in pairs]) for side in (0, 1))
        return cls(zh, other, [Bead((n,), (n,), 1.0) for n in range(len(pairs))], None, language)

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
    """Aligns Chinese with English or Vietnamese, whichever each text is in, or with `language`.

    A `lexicon` takes the place of the bundled one for its language.
    """

    def __init__(
        self,
        method: str = LEXICAL,
        unit: str = "sentence",
        lexicon: Lexicon | None = None,
        encoder: str | None = None,
        language: str | None = None,
    ) -> None:
        check_unit(unit)
        self._method = None if method == LEXICAL else find_method(bead_methods, method, LEXICAL)
        self.method, self.unit, self.encoder_name = method, unit, encoder
        self.language = find_language(language) if language else None
        self.own_lexicons = {lexicon.language: lexicon} if lexicon else {}

    def lexicon_for(self, language: Language) -> Lexicon:
        """Return the user's lexicon for a language, or else the bundled one."""
        return self.own_lexicons.get(language) or bundled_lexicon(language.code)

    @property
    def lexicon(self) -> Lexicon:
        """The lexicon for a text that does not show its language."""
        return self.lexicon_for(self.language_of(""))

    def language_of(self, text: str, expected: Language | None = None) -> Language:
        """Tell which language a translation is treated as."""
        expected = expected or next(iter(self.own_lexicons), None)
        return self.language or detect_language(text, expected)

    def by_language(self, pairs: Sequence[TextPair]) -> dict[Language, list[TextPair]]:
        """Sort pairs by the language that they are treated as."""
        return {self.language: list(pairs)} if self.language else by_language(pairs)

    def fixed(self, language: Language) -> "Aligner":
        """Return this aligner for one language only."""
        aligner = copy(self)
        aligner.language = language
        return aligner

    def learn(self, *collections: Sequence[TextPair]) -> None:
        """Improve the lexicons with lists of terms or sentences and their translations."""
        known: dict[Language, list[TextPair]] = {}
        for pairs in collections:
            for language, group in self.by_language(pairs).items():
                known.setdefault(language, []).extend(group)
        self.own_lexicons = self.own_lexicons | {
            language: improve(self.lexicon_for(language), group)
            for language, group in known.items()
        }

    @property
    def _encoder(self) -> Encoder | None:
        return load_encoder(self.encoder_name) if self.encoder_name else None

    def align(self, zh: Side, other: Side) -> Alignment:
        """Align a Chinese document with its translation."""
        return next(self.align_all([(zh, other)]))

    def align_all(self, pairs: Iterable[SidePair]) -> Iterator[Alignment]:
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
                alignment = replace(alignment, zh=zh, other=other, beads=beads)
            yield alignment

    def cut(self, zh: Side, other: Side) -> tuple[Segments, Segments]:
        """Cut raw texts into units. Refuse them if they are too long or in the wrong order."""
        sides = Segments.of(zh, self.unit), Segments.of(other, self.unit)
        checks.check_order(sides[0].text, sides[1].text)
        return sides

    def tokenize(
        self, zh: str | list[str], other: str | list[str], expected: Language | None = None
    ) -> tuple[list[str], list[str]]:
        """Cut a sentence pair into words, unless given them. Refuse what `link` cannot take."""
        language = self.language_of(other if isinstance(other, str) else " ".join(other), expected)
        zh = zh_words(zh, self.lexicon_for(language)) if isinstance(zh, str) else zh
        other = other_words(other, language) if isinstance(other, str) else other
        check_size((zh, other))
        checks.check_order(" ".join(zh), " ".join(other))
        return zh, other

    def link(self, pairs: Iterable[TokenPair | ExpectedPair]) -> Iterator[list[Link]]:
        """Link the tokens of sentence pairs."""
        remaining, size = iter(pairs), _ENCODER_BATCH if self.encoder_name else _LINK_BATCH
        while batch := list(islice(remaining, size)):
            languages = [self.language_of(" ".join(pair[1]), *pair[2:]) for pair in batch]
            groups: dict[Language, list[TokenPair]] = {}
            for pair, language in zip(batch, languages, strict=True):
                groups.setdefault(language, []).append(pair[:2])
            found = {
                language: iter(link_words(self.lexicon_for(language), group, self._encoder))
                for language, group in groups.items()
            }
            yield from (next(found[language]) for language in languages)

    def _prepare(
        self, zh_side: Side, other_side: Side, expected: Language | None = None
    ) -> tuple[Alignment, Bitext]:
        zh, other = self.cut(zh_side, other_side)
        problem = checks.find_problem(zh.text, other.text)
        alone = [Bead(tuple(a), tuple(b), 0.0) for a, b in _completed([], len(zh), len(other))]
        language = self.language_of(other.text, expected)
        texts, lexicon = list(map(language.canonical, other.texts)), self.lexicon_for(language)
        bitext = Bitext(zh.texts, texts, lexicon, zh.paragraph_starts, other.paragraph_starts)
        return Alignment(zh, other, alone, problem, language), bitext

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
