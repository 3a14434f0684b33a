"""Make false phrase pairs that are hard to tell from true ones."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zh_pipeline.phrases.sentence import SYLLABLE, Sentence
from zh_pipeline.training.phrases.extraction import Run

Row = tuple[int, int, int, int]

_SHORT_WORD = 5  # characters


def off_by_a_word(
    row: Row, sentences: Sequence[Sentence], content: Sequence[np.ndarray], rng: random.Random
) -> Row | None:
    """Move one of the four edges over one content word, so that the pair is plainly wrong."""
    options = []
    for edge, place in enumerate(row):
        sentence, flags = sentences[edge // 2], content[edge // 2]
        cuts, is_mark = np.array(_cuts(sentence)), sentence.marks
        for moved in [*cuts[cuts < place][-1:].tolist(), *cuts[cuts > place][:1].tolist()]:
            changed = list(row)
            changed[edge] = moved
            start, end = changed[edge // 2 * 2 :][:2]
            crossed = flags[min(place, moved) : max(place, moved)]
            if start < end and crossed.any() and not (is_mark[start] or is_mark[end - 1]):
                options.append((changed[0], changed[1], changed[2], changed[3]))
    return rng.choice(options) if options else None


def with_neighbour(row: Row, true_rows: Sequence[Row]) -> Row | None:
    """Give the Chinese phrase the translation of the nearest phrase that does not overlap it."""
    apart = [
        (max(c - row[3], row[2] - d), abs(d - c - row[3] + row[2]), c, d)
        for a, b, c, d in true_rows
        if not overlap((a, b), row[:2]) and not overlap((c, d), row[2:])
    ]
    return (*row[:2], *min(apart)[2:]) if apart else None


def overlap(one: Run, other: Run) -> bool:
    """Say whether two runs share a token."""
    return one[0] < other[1] and other[0] < one[1]


class Edit(NamedTuple):
    """A translation in which the tokens of `run` gave way to `size` others."""

    text: str
    run: Run
    size: int

    @classmethod
    def of(cls, sentence: Sentence, run: Run, donor: Sentence, donated: Run) -> "Edit":
        """Put a run of another sentence in the place of `run`."""
        start, end = sentence.bounds(*run)
        text = f"{sentence.text[:start]} {donor.phrase(*donated)} {sentence.text[end:]}"
        return cls(" ".join(text.split()), run, donated[1] - donated[0])

    def moved(self, run: Run) -> Run:
        """Give the place of a run that lies outside the edit, or around it."""
        shift = self.size - (self.run[1] - self.run[0])
        return run[0] + shift * (run[0] >= self.run[1]), run[1] + shift * (run[1] >= self.run[1])


def names_and_numbers(sentence: Sentence) -> list[tuple[bool, Run]]:
    """Find each number, flagged as one, and each run of capitalised words but an opening one."""
    found: list[tuple[bool, Run]] = []
    for place, word in enumerate(sentence.words):
        if word[0].isdigit():
            found.append((True, (place, place + 1)))
        elif word[0].isupper():
            goes_on = found and not found[-1][0] and found[-1][1][1] == place
            found.append((False, (found.pop()[1][0] if goes_on else place, place + 1)))
    return [(is_number, run) for is_number, run in found if is_number or run[0]]


def another_name(sentence: Sentence, donors: Sequence[Sentence], rng: random.Random) -> Edit | None:
    """Swap a name for another name, or a number for another number."""
    if not (own := names_and_numbers(sentence)):
        return None
    is_number, run = rng.choice(own)
    words = set(sentence.words)
    for donor in rng.choices(donors, k=20):
        for kind, donated in names_and_numbers(donor):
            if kind == is_number and words.isdisjoint(donor.words[slice(*donated)]):
                return Edit.of(sentence, run, donor, donated)
    return None


def another_word(sentence: Sentence, donors: Sequence[Sentence], rng: random.Random) -> Edit | None:
    """Swap a long word, which is seldom a function word, for another."""
    donor = rng.choice(donors)
    own, donated = (
        [run for run in pairwise(_cuts(side)) if len(side.phrase(*run)) > _SHORT_WORD]
        for side in (sentence, donor)
    )
    return (
        Edit.of(sentence, rng.choice(own), donor, rng.choice(donated)) if own and donated else None
    )


def another_stretch(sentence: Sentence, donors: Sequence[Sentence], rng: random.Random) -> Edit:
    """Let up to half of a translation say something else."""
    donor = rng.choice(donors)
    return Edit.of(sentence, _stretch(sentence, rng), donor, _stretch(donor, rng))


def _stretch(sentence: Sentence, rng: random.Random) -> Run:
    cuts = _cuts(sentence)
    size = rng.randint(1, max(1, len(cuts) // 2))
    first = rng.randrange(len(cuts) - size)
    return cuts[first], cuts[first + size]


def _cuts(sentence: Sentence) -> list[int]:
    """Give the places between words."""
    return [*np.flatnonzero(sentence.relations != SYLLABLE).tolist(), len(sentence)]
