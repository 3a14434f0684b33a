"""Ask a sentence encoder about the beads that the lexicon leaves in doubt, and only those."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search.lattice import Extents

DOUBT = 0.01
"""A bead is in doubt if its chance is this far from both 0 and 1."""

_USUAL_COSINE, _PRIOR_BEADS = 0.7, 5


class SentenceEncoder(Protocol):
    """Anything that gives unit vectors for texts in both languages."""

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        """Return one row for each text."""


def encoder_features(
    bitext: Bitext, beads: Extents, chances: np.ndarray, encoder: SentenceEncoder
) -> dict[str, np.ndarray]:
    """Say how much closer each doubtful bead's sides are than is usual; 0 for the others."""
    doubtful = np.flatnonzero(chances < 1 - DOUBT)
    extents = np.column_stack(beads)[doubtful].tolist()
    zh = ["".join(bitext.zh[first:end]) for first, end, _, _ in extents]
    other = [" ".join(bitext.other[first:end]) for _, _, first, end in extents]
    texts = list(dict.fromkeys(zh + other))
    vectors = dict(zip(texts, encoder.sentences(texts), strict=True))
    cosines = np.array([vectors[a] @ vectors[b] for a, b in zip(zh, other, strict=True)])
    weights = chances[doubtful]
    usual = (weights @ cosines + _PRIOR_BEADS * _USUAL_COSINE) / (weights.sum() + _PRIOR_BEADS)
    closeness = np.zeros(len(chances))
    closeness[doubtful] = 10 * (cosines - usual)
    segments = beads.zh_ends - beads.zh_firsts + beads.other_ends - beads.other_firsts
    return {
        "closeness": closeness,
        "closeness_by_size": closeness * (segments - 2),
        "joins": (segments - 2.0) * (chances < 1 - DOUBT),
    }
