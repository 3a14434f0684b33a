"""What one translator tends to do, learned from a first alignment of the document in hand."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.association import cooccurrences
from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search.candidates import SHAPES
from zh_pipeline.alignment.search.lattice import Extents
from zh_pipeline.alignment.search.lengths import LengthModel

_PRIOR_BEADS = 60
_USUAL_GAPS = 0.01  # for each bead
_LEAST_OVERLAP, _LEAST_T = 0.1, 1.2
_LEXICON_SIGHTINGS = 3.0
_LONGEST_EVIDENCE = 300  # in words; in a longer bead everything meets everything


class Habits(NamedTuple):
    """A translator's words, lengths, bead shapes and omissions."""

    chances: csr_array
    """P(other key | Chinese key)."""
    lengths: LengthModel
    shape_scores: np.ndarray
    """By the number of segments on each side, the log of a shape's chance over that of 1-1."""
    gap_score: float
    """The log of how much more often than usual something is left out."""


def _usual_shapes() -> np.ndarray:
    zh, other = SHAPES.T - 1
    chances = np.full(SHAPES.max(axis=0) + 1, 1e-12)
    chances[zh + 1, other + 1] = np.exp(-1.8 * zh - 1.2 * other + 0.3 * np.minimum(zh, other))
    return chances / chances.sum()


def usual_habits(bitext: Bitext) -> Habits:
    """Start from the lexicon and from what most translators do."""
    usual = bitext.lexicon.language.length_ratio
    # The totals mislead when a part is missing, so they only lean on the usual ratio.
    totals = (bitext.lengths[1][-1] + 1) / (bitext.lengths[0][-1] + 1)
    ratio = np.sqrt(usual * totals) if 0.7 < totals / usual < 1.8 else usual
    shapes = _usual_shapes()
    return Habits(bitext.table.mixed(), LengthModel(ratio, 1.5), np.log(shapes / shapes[1, 1]), 0.0)


def learned_habits(bitext: Bitext, usual: Habits, found: Extents) -> Habits:
    """Move from the usual habits towards those that the beads show."""
    zh_lengths, other_lengths = bitext.lengths
    lengths = usual.lengths.refitted(
        zh_lengths[found.zh_ends] - zh_lengths[found.zh_firsts],
        other_lengths[found.other_ends] - other_lengths[found.other_firsts],
    )
    shapes = _PRIOR_BEADS * _usual_shapes()
    np.add.at(shapes, (found.zh_ends - found.zh_firsts, found.other_ends - found.other_firsts), 1)
    gaps = (found.zh_firsts[1:] > found.zh_ends[:-1]).sum()
    gaps += (found.other_firsts[1:] > found.other_ends[:-1]).sum()
    gap_score = np.log((gaps + 1) / (_USUAL_GAPS * len(found.zh_ends) + 1))
    chances = usual.chances + _own_words(bitext, found)
    return Habits(chances, lengths, np.log(shapes / shapes[1, 1]), gap_score)


def _own_words(bitext: Bitext, found: Extents) -> csr_array:
    """Find the pairs that keep to each other here: names, terms and the translator's choices."""
    zh, other = bitext.tokens
    found = found.take(zh.starts[found.zh_ends] - zh.starts[found.zh_firsts] <= _LONGEST_EVIDENCE)
    pairs = cooccurrences(zh.bags(*found[:2]), other.bags(*found[2:]))
    pairs = pairs.take(pairs.t_scores > _LEAST_T)
    surplus = pairs.both - pairs.expected - 1  # less one, so that no bead vouches for itself
    overlap = surplus / np.maximum(pairs.zh, pairs.other)
    kept = overlap > _LEAST_OVERLAP
    chances = (overlap * surplus / (pairs.zh + _LEXICON_SIGHTINGS))[kept].astype(np.float32)
    shape = len(zh.keys), len(other.keys)
    return csr_array((chances, (pairs.rows[kept], pairs.columns[kept])), shape=shape)
