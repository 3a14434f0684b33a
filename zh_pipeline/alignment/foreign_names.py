"""Find the Chinese that spells each foreign name which the lexicon does not explain."""

from collections.abc import Iterator, Sequence

import numpy as np

from zh_pipeline.alignment import sounds
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.tokens import zh_key

_EXPLAINED = 400.0  # a token with a likelier match than this is no stranger
_LEAST_LIKENESS, _MOST_LIKENESS = 1.5, 5.0
_WEIGHT = 20.0
_MOST_CHARACTERS = 6
_MOST_NAMES = 40  # in one pair; this bound keeps the time linear


def add_name_evidence(
    evidence: np.ndarray, zh: Sequence[str], other: Sequence[str], lexicon: Lexicon
) -> None:
    """Raise `evidence` between each name and the run of Chinese tokens that sounds most like it."""
    unexplained = np.flatnonzero(evidence.max(axis=0) < _EXPLAINED).tolist()
    names = [n for n in unexplained if other[n].isascii() and other[n][:1].isupper()]
    runs = list(_runs(zh, evidence.max(axis=1) < _EXPLAINED, lexicon)) if names else []
    for column in names[:_MOST_NAMES] if runs else ():
        latin = sounds.latin_sounds(other[column])
        likeness, start, end = max((sounds.likeness(run, latin), a, b) for run, a, b in runs)
        if likeness > _LEAST_LIKENESS:
            evidence[start:end, column] += _WEIGHT * np.exp(min(likeness, _MOST_LIKENESS))


def _runs(
    zh: Sequence[str], is_free: np.ndarray, lexicon: Lexicon
) -> Iterator[tuple[bytes, int, int]]:
    """Yield the sounds, start and end of each short run of free tokens."""
    readings = [
        [sounds.pinyin_sounds((lexicon.readings.get(char, ""),)) for char in zh_key(word)]
        if free
        else [b""]
        for word, free in zip(zh, is_free.tolist(), strict=True)
    ]
    for start in range(len(zh)):
        run: list[bytes] = []
        for end in range(start + 1, len(zh) + 1):
            run += readings[end - 1]
            if len(run) > _MOST_CHARACTERS or not all(run):
                break
            if len(run) > 1:
                yield b"".join(run), start, end
