"""Label phrase pairs in parallel text, by a teacher's word links."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.links import WordEncoder
from zh_pipeline.phrases import parsing
from zh_pipeline.phrases.candidates import BOUNDARY, NEIGHBOUR, RANDOM, SWAPPED, TRUE, Candidates
from zh_pipeline.phrases.linking import link_sentences
from zh_pipeline.phrases.proposals import chinese_phrases, propose
from zh_pipeline.phrases.sentence import Sentence
from zh_pipeline.training.phrases import negatives
from zh_pipeline.training.phrases.alt import TextPair
from zh_pipeline.training.phrases.extraction import Run, consistent_pairs, content_flags
from zh_pipeline.training.phrases.negatives import Edit, Row, overlap

_Item = TypeVar("_Item")

_LONGEST = 1000  # characters of a sentence pair
_SAMPLED = 1 / 3  # for each true pair, the negatives of each kind that can be had at will
_UNRELATED_SHARE = 0.08
# What makes translations merely comparable, the share of them that it alters, and its kind.
_EDITS = (
    (negatives.another_name, 0.5, SWAPPED),
    (negatives.another_word, 1.0, SWAPPED),
    (negatives.another_stretch, 0.4, NEIGHBOUR),
)


@dataclass
class Lesson:
    """A sentence pair, and the teacher's links in it."""

    zh: Sentence
    other: Sentence
    chances: np.ndarray
    rows: list[Row]
    """The true pairs."""


class Labeller:
    """Makes labelled candidates of parallel sentences."""

    def __init__(
        self, pairs: Sequence[TextPair], lexicon: Lexicon, encoder: WordEncoder | None
    ) -> None:
        """`lexicon` and `encoder` are the teacher."""
        self._language, self._rng = lexicon.language, random.Random(0)
        kept = [p for p in pairs if all(map(str.strip, p)) and len(p[0] + p[1]) <= _LONGEST]
        zh_side = parsing.parse(parsing.chinese_parser(), [zh for zh, _ in kept])
        others = parsing.parse_translations(self._language, [other for _, other in kept])
        parsed = list(zip(zh_side, others, strict=True))
        self.lessons = []
        for first in range(0, len(parsed), 500):  # the encoder's states are large
            batch = parsed[first : first + 500]
            for pair, links in zip(batch, link_sentences(lexicon, batch, encoder), strict=True):
                runs = chinese_phrases(*pair, links)
                true = consistent_pairs(*pair, self._language, links.chances, runs)
                self.lessons.append(
                    Lesson(*pair, links.chances, [(*a, *b) for a, b in true.items()])
                )

    def sampled(self) -> Iterator[Candidates]:
        """Yield the true pairs, and about as many false ones of the four kinds."""
        lessons = [lesson for lesson in self.lessons if lesson.rows]
        for lesson in lessons:
            sentences, rows = (lesson.zh, lesson.other), lesson.rows
            content = content_flags(*sentences, self._language)
            moved = [
                negatives.off_by_a_word(r, sentences, content, self._rng) for r in self._some(rows)
            ]
            near = [negatives.with_neighbour(row, rows) for row in self._some(rows)]
            kinds = dict.fromkeys(filter(None, moved), BOUNDARY)
            kinds |= dict.fromkeys(filter(None, near), NEIGHBOUR) | dict.fromkeys(rows, TRUE)
            yield self._labelled(*sentences, kinds)
            stranger = self._rng.choice(lessons)
            if stranger is not lesson:
                mixed = (row[:2] + self._rng.choice(stranger.rows)[2:] for row in self._some(rows))
                yield self._labelled(lesson.zh, stranger.other, dict.fromkeys(mixed, RANDOM))
        for lesson, edit, edited in self._edited(lessons, negatives.another_name):
            around = [row for row in lesson.rows if row[2] <= edit.run[0] and edit.run[1] <= row[3]]
            swapped = ((a, b, *edit.moved((c, d))) for a, b, c, d in around)
            yield self._labelled(lesson.zh, edited, dict.fromkeys(swapped, SWAPPED))

    def proposed(self, lexicon: Lexicon) -> list[Candidates]:
        """Label all that the miner proposes with `lexicon`, in true and in altered translations."""
        cases: list[tuple[Lesson, Edit | None, Sentence, int]] = [
            (lesson, None, lesson.other, NEIGHBOUR) for lesson in self.lessons
        ]
        for alter, share, kind in _EDITS:
            edited = self._edited(self._some(self.lessons, share), alter)
            cases += [(*case, kind) for case in edited]
        for lesson in self._some(self.lessons, _UNRELATED_SHARE):
            if (stranger := self._rng.choice(self.lessons)) is not lesson:
                cases.append((lesson, None, stranger.other, RANDOM))
        linked = link_sentences(lexicon, [(case[0].zh, case[2]) for case in cases])
        results = []
        for (lesson, edit, other, kind), links in zip(cases, linked, strict=True):
            spans = propose(lesson.zh, other, links)
            truths = self._truths(lesson, spans) if kind != RANDOM else {}
            if edit:
                spoiled = {run for run, true in truths.items() if overlap(true, edit.run)}
                truths = {run: edit.moved(t) for run, t in truths.items() if run not in spoiled}
                if kind == SWAPPED:  # the rest of the sentence has been seen already
                    spans = spans[[(a, b) in spoiled for a, b, _, _ in spans.tolist()]]
            kinds = {
                (a, b, c, d): _kind(truths.get((a, b)), (c, d), kind)
                for a, b, c, d in spans.tolist()
            }
            results.append(replace(self._labelled(lesson.zh, other, kinds), links=links))
        return results

    def _truths(self, lesson: Lesson, spans: np.ndarray) -> dict[Run, Run]:
        runs = np.unique(spans[:, :2], axis=0)
        return consistent_pairs(lesson.zh, lesson.other, self._language, lesson.chances, runs)

    def _edited(
        self, lessons: Sequence[Lesson], alter: Callable[..., Edit | None]
    ) -> Iterator[tuple[Lesson, Edit, Sentence]]:
        donors = [lesson.other for lesson in self.lessons]
        tried = [alter(lesson.other, donors, self._rng) for lesson in lessons]
        edits = [(lesson, edit) for lesson, edit in zip(lessons, tried, strict=True) if edit]
        parsed = parsing.parse_translations(self._language, [edit.text for _, edit in edits])
        for (lesson, edit), edited in zip(edits, parsed, strict=True):
            if edit.moved((0, len(lesson.other)))[1] == len(edited):  # the tokens stayed the same
                yield lesson, edit, edited

    def _some(self, items: list[_Item], share: float = _SAMPLED) -> list[_Item]:
        return [item for item in items if self._rng.random() < share]

    def _labelled(self, zh: Sentence, other: Sentence, kinds: dict[Row, int]) -> Candidates:
        spans = np.array(list(kinds), np.int32).reshape(-1, 4)
        return Candidates(
            zh, other, self._language.code, spans, np.array([*kinds.values()], np.int8)
        )


def _kind(true: Run | None, proposed: Run, otherwise: int) -> int:
    if true is None:
        return otherwise
    return TRUE if true == proposed else BOUNDARY if overlap(true, proposed) else NEIGHBOUR
