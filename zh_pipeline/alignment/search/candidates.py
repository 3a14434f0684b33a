"""List the beads of a band that are worth a closer look, with a rough score for each."""

import numpy as np

from zh_pipeline.alignment.search.bags import bag_scores
from zh_pipeline.alignment.search.band import Band
from zh_pipeline.alignment.search.lattice import Lattice
from zh_pipeline.alignment.search.lengths import LengthModel, length_fit
from zh_pipeline.alignment.search.ratios import Direction
from zh_pipeline.runtime.jit import compiled

SHAPES = np.array([(a, b) for a in range(1, 7) for b in range(1, 9) if a + b <= 9 and a * b <= 18])
_OTHER_WEIGHT, _ZH_WEIGHT = 0.5, 0.2
_HOPELESS = -14.0


def rough_beads(
    band: Band,
    directions: tuple[Direction, Direction],
    lengths: tuple[np.ndarray, np.ndarray],
    length_model: LengthModel,
    shape_scores: np.ndarray,
) -> tuple[Lattice, np.ndarray]:
    """Score beads by their bags of words, their lengths (as running sums) and their shapes."""
    scores = bag_scores(directions[0], band, SHAPES)
    scores *= _OTHER_WEIGHT
    turned = band.transposed()
    back = bag_scores(directions[1], turned, SHAPES[:, ::-1].copy())
    back *= _ZH_WEIGHT
    scores[band.nodes(*turned.positions(np.arange(len(back)))[::-1])] += back
    sources, targets, kept = _plausible(
        scores,
        shape_scores[SHAPES[:, 0], SHAPES[:, 1]],
        band.lows,
        band.highs,
        band.firsts,
        lengths[0],
        lengths[1] / length_model.ratio,
        length_model.spread,
    )
    return Lattice(band, sources, targets), kept


@compiled()
def _plausible(
    word_scores: np.ndarray,
    shape_scores: np.ndarray,
    lows: np.ndarray,
    highs: np.ndarray,
    firsts: np.ndarray,
    zh_lengths: np.ndarray,
    other_lengths: np.ndarray,
    spread: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    sources, targets = np.empty(word_scores.size, np.int32), np.empty(word_scores.size, np.int32)
    scores = np.empty(word_scores.size, np.float32)
    count = 0
    for row in range(len(lows)):
        for column in range(lows[row], highs[row] + 1):
            node = firsts[row] + column - lows[row]
            for shape in range(len(SHAPES)):
                top, left = row - SHAPES[shape, 0], column - SHAPES[shape, 1]
                score = word_scores[node, shape] + shape_scores[shape]
                if score > _HOPELESS and top >= 0 and lows[top] <= left <= highs[top]:
                    zh = zh_lengths[row] - zh_lengths[top]
                    score += length_fit(zh, other_lengths[column] - other_lengths[left], spread)
                    if score > _HOPELESS:
                        sources[count], targets[count] = firsts[top] + left - lows[top], node
                        scores[count], count = score, count + 1
    return sources[:count], targets[:count], scores[:count]
