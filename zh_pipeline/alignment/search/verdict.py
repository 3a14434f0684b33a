"""Choose among the shortlisted beads, and say how sure each choice is."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from zh_pipeline.alignment.bitext import Bead, Bitext, Group
from zh_pipeline.alignment.search.doubts import DOUBT, SentenceEncoder, encoder_features
from zh_pipeline.alignment.search.lattice import Gaps, Lattice
from zh_pipeline.alignment.search.shortlist import shortlist
from zh_pipeline.alignment.search.weights import Weights, bundled_weights, weighted_sum

_NEGLIGIBLE = 1e-4
_LONGEST_STRAY = 4
_UNREPLACED = 3.0  # log odds
_OWN_EVIDENCE = ("other_words", "zh_words", "length")

# The log odds that two texts are related.
_RELATED_BY_DEFAULT = 2.5
_EVIDENCE_WEIGHT = 0.5  # words are not independent witnesses
_USUAL_MISFIT = 0.05  # for each word: even a true translation may score below zero
_LEFT_OVER_COST = 0.8  # any two texts hold a few sentences that look alike


@dataclass(eq=False)
class Verdict:
    """The scored beads of one pair of documents."""

    bitext: Bitext
    lattice: Lattice
    scores: np.ndarray
    fits: np.ndarray
    """How well each bead's own words and lengths match, whatever stands around it."""
    gaps: Gaps
    relatedness: float
    """The chance that the documents translate each other at all."""

    @cached_property
    def chances(self) -> np.ndarray:
        """The chance that each bead is right, if the documents are related."""
        return self.lattice.posteriors(self.scores, self.gaps)[0]

    def best(self) -> list[Group]:
        """Return the likeliest sequence of beads, less the strays.

        Where both sides have text of their own, the path steps on chance matches to stay in the
        band. They show as short, doubtful runs with gaps around them.
        """
        path = self.lattice.best_path(self.scores, self.gaps)
        is_gap = self.lattice.sources[path[1:]] != self.lattice.targets[path[:-1]]
        if is_gap.any():
            runs = np.split(path, np.flatnonzero(is_gap) + 1)
            kept = [r for r in runs if len(r) > _LONGEST_STRAY or self.chances[r].mean() > 0.5]
            path = np.concatenate([path[:0], *kept])
        extents = np.column_stack(self.lattice.extents.take(path)).tolist()
        return [(range(top, bottom), range(left, right)) for top, bottom, left, right in extents]

    def rate(self, groups: Iterable[Group]) -> list[Bead]:
        """Give any beads their confidence, whichever method has found them."""
        extents, chances = self.lattice.extents, self.chances
        likely = chances > _NEGLIGIBLE
        # Its neighbours can hold a bead in place even if one side has been replaced.
        sureness = chances[likely] * _logistic(_UNREPLACED + self.fits[likely])
        keys = map(tuple, np.column_stack(extents)[likely].tolist())
        by_extent = dict(zip(keys, sureness.tolist(), strict=True))
        zh_alone = 1 - _covered(*extents[:2], chances, len(self.bitext.zh))
        other_alone = 1 - _covered(*extents[2:], chances, len(self.bitext.other))
        beads = []
        for zh, other in groups:
            if zh and other:
                extent = zh[0], zh[-1] + 1, other[0], other[-1] + 1
                is_whole = len(zh) + len(other) == extent[1] - extent[0] + extent[3] - extent[2]
                chance = by_extent.get(extent, 0.0) * is_whole
            else:
                chance = zh_alone[zh[0]] if zh else other_alone[other[0]]
            confidence = min(max(float(chance), 0.0), 1.0) * self.relatedness
            beads.append(Bead(tuple(zh), tuple(other), round(confidence, 3)))
        return beads


def _logistic(odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(odds / 2)) / 2


def _covered(firsts: np.ndarray, ends: np.ndarray, chances: np.ndarray, size: int) -> np.ndarray:
    return np.cumsum(np.bincount(firsts, chances, size + 1) - np.bincount(ends, chances, size + 1))


def weigh(
    bitext: Bitext, encoder: SentenceEncoder | None = None, weights: Weights | None = None
) -> Verdict:
    """Score the plausible beads of two lists of segments, neither of them empty."""
    weights = weights or bundled_weights()
    listed = shortlist(bitext)
    scores = weighted_sum(weights.features, listed.features) + listed.paragraph_scores
    odds = _RELATED_BY_DEFAULT + _EVIDENCE_WEIGHT * (listed.evidence + _USUAL_MISFIT * listed.words)
    odds -= _LEFT_OVER_COST * listed.left_over
    relatedness = float(_logistic(np.array(odds)))
    fits = weighted_sum(weights.features, {name: listed.features[name] for name in _OWN_EVIDENCE})
    gaps = weights.gaps(listed.gap_score)
    verdict = Verdict(bitext, listed.lattice, scores, fits, gaps, relatedness)
    if encoder is None or relatedness < DOUBT:
        return verdict
    kept = verdict.chances > DOUBT
    lattice = verdict.lattice.take(kept)
    features = encoder_features(bitext, lattice.extents, verdict.chances[kept], encoder)
    scores = scores[kept] + weighted_sum(weights.encoder_features, features)
    return Verdict(bitext, lattice, scores, fits[kept], gaps, relatedness)
