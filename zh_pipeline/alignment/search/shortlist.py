"""Align roughly, learn the translator's habits, and describe the beads that remain in question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search.anchors import find_anchors
from zh_pipeline.alignment.search.band import band_through
from zh_pipeline.alignment.search.candidates import rough_beads
from zh_pipeline.alignment.search.habits import Habits, learned_habits, usual_habits
from zh_pipeline.alignment.search.lattice import Extents, Gaps, Lattice
from zh_pipeline.alignment.search.lengths import length_fit
from zh_pipeline.alignment.search.marks import find_marks, mark_features, paragraph_scores
from zh_pipeline.alignment.search.order import order_scores
from zh_pipeline.alignment.search.ratios import both_directions

_FIRST_MARGIN, _SECOND_MARGIN = 4, 2  # segments around the anchors, then around the first path
_ROUGH_GAPS = Gaps(-5.0, -0.4)
_DOUBT = 0.4  # rough scores are scaled down by this, to let in what finer ones may prefer
_LEAST_CHANCE = 3e-4


@dataclass
class Shortlist:
    """The beads worth a closer look."""

    lattice: Lattice
    features: dict[str, np.ndarray]
    paragraph_scores: np.ndarray
    gap_score: float
    evidence: float
    """By the lexicon alone, the log-likelihood ratio of the words in the first alignment."""
    words: int
    """How many words those were."""
    left_over: int
    """The segments that it left out, on the side where those are fewer."""


def shortlist(bitext: Bitext) -> Shortlist:
    """Search twice, the second time with what the first has shown. Neither side may be empty."""
    zh, other = bitext.tokens
    habits = usual_habits(bitext)
    found, evidence = _first_pass(bitext, habits)
    habits = learned_habits(bitext, habits, found)
    path = np.column_stack([found.zh_ends, found.other_ends])
    band = band_through(path, len(zh), len(other), _SECOND_MARGIN)
    directions = both_directions(zh, other, habits.chances, bitext.table.other_frequencies)
    lattice, scores = rough_beads(
        band, directions, bitext.lengths, habits.lengths, habits.shape_scores
    )
    chances, _ = lattice.posteriors(_DOUBT * scores, Gaps(*(_DOUBT * g for g in _ROUGH_GAPS)))
    lattice = lattice.take(chances > _LEAST_CHANCE)

    beads = lattice.extents
    zh_count, other_count = beads.zh_ends - beads.zh_firsts, beads.other_ends - beads.other_firsts
    zh_length, other_length = _sizes(beads, *bitext.lengths)
    features = {
        "other_words": order_scores(directions[0], *beads),
        "zh_words": order_scores(directions[1], *beads[2:], *beads[:2]),
        "size": sum(_sizes(beads, zh.starts, other.starts)) / 20,
        "length": length_fit(zh_length, other_length / habits.lengths.ratio, habits.lengths.spread),
        "shape": habits.shape_scores[zh_count, other_count],
        "bead": np.ones(len(zh_count)),
        "zh_segments": zh_count - 1,
        "other_segments": other_count - 1,
        "many_to_many": (zh_count > 1) & (other_count > 1),
        **mark_features(find_marks(bitext.zh), find_marks(bitext.other), beads),
    }
    breaks = _flags(bitext.zh_paragraphs, len(zh)), _flags(bitext.other_paragraphs, len(other))
    paragraphs = paragraph_scores(*breaks, found, beads)
    words = _sizes(found, zh.starts, other.starts)[1].sum()
    left_over = min(
        len(zh) - (found.zh_ends - found.zh_firsts).sum(),
        len(other) - (found.other_ends - found.other_firsts).sum(),
    )
    return Shortlist(lattice, features, paragraphs, habits.gap_score, evidence, words, left_over)


def _first_pass(bitext: Bitext, habits: Habits) -> tuple[Extents, float]:
    zh, other = bitext.tokens
    band = band_through(find_anchors(zh, other, habits.chances), len(zh), len(other), _FIRST_MARGIN)
    directions = both_directions(zh, other, habits.chances, bitext.table.other_frequencies)
    lattice, scores = rough_beads(
        band, directions, bitext.lengths, habits.lengths, habits.shape_scores
    )
    found = lattice.take(lattice.best_path(scores, _ROUGH_GAPS)).extents
    return found, order_scores(directions[0], *found).sum()


def _sizes(beads: Extents, zh: np.ndarray, other: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return zh[beads.zh_ends] - zh[beads.zh_firsts], other[beads.other_ends] - other[
        beads.other_firsts
    ]


def _flags(places: Sequence[int], size: int) -> np.ndarray:
    flags = np.zeros(size + 1, int)
    flags[list(places)] = 1
    return flags
