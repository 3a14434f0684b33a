"""Fit the aligner's few weights, as a conditional random field over the shortlisted beads."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.search.doubts import DOUBT, SentenceEncoder, encoder_features
from zh_pipeline.alignment.search.lattice import Gaps, Lattice
from zh_pipeline.alignment.search.shortlist import shortlist
from zh_pipeline.alignment.search.weights import Weights
from zh_pipeline.training.alignment import gold
from zh_pipeline.training.alignment.gold import Gold

_RIDGE = 0.5
_STEP = 1e-4
# Only the opening is fitted: the weights of the segment counts make up for any extension.
_USUAL_GAPS = Gaps(-5.0, -1.5)


class Problem(NamedTuple):
    """One document's candidate beads, and which of them contradict no true bead."""

    lattice: Lattice
    features: np.ndarray
    fixed_scores: np.ndarray
    gap_score: float
    is_true: np.ndarray


def tune_weights(corpora: Path, lexicon: Lexicon, encoder: SentenceEncoder) -> Weights:
    """Fit the weights of the lexical features, then those of the encoder's on top of them."""
    whole, damaged = tuning_documents(corpora)
    bitexts = [Bitext(document.zh, document.en, lexicon) for document in whole + damaged]
    problems = []
    for bitext, document in zip(bitexts, whole + damaged, strict=True):
        listed = shortlist(bitext)
        features = np.column_stack(list(listed.features.values())).astype(float)
        is_true = true_beads(listed.lattice, document)
        problems.append(
            Problem(listed.lattice, features, listed.paragraph_scores, listed.gap_score, is_true)
        )
    weights, gaps = fit_weights(problems)
    doubts = []
    for bitext, problem in zip(bitexts, problems[: len(whole)], strict=False):
        scores = problem.features @ weights + problem.fixed_scores
        own_gaps = Gaps(gaps.opening + problem.gap_score, gaps.extension)
        chances = problem.lattice.posteriors(scores, own_gaps)[0]
        kept = chances > DOUBT
        lattice = problem.lattice.take(kept)
        named = encoder_features(bitext, lattice.extents, chances[kept], encoder)
        features = np.column_stack(list(named.values()))
        doubts.append(
            Problem(lattice, features, scores[kept], problem.gap_score, problem.is_true[kept])
        )
    return Weights(
        dict(zip(listed.features, weights.round(3).tolist(), strict=True)),
        dict(zip(named, fit_weights(doubts, gaps)[0].round(3).tolist(), strict=True)),
        *(round(score, 3) for score in gaps),
    )


def tuning_documents(corpora: Path) -> tuple[list[Gold], list[Gold]]:
    """Return MAC dev and the first third of the other sets, and copies that have gaps in them."""
    novels = gold.read_gold(corpora, "sentences-mac-dev")
    nonfiction = gold.thirds(gold.read_gold(corpora, "sentences-nonfiction"))[0]
    clauses = gold.thirds(gold.read_gold(corpora, "clauses-tsinghua"))[0]
    rng = random.Random(0)
    cut = [gold.with_a_fifth_cut(document, rng) for document in novels]
    cut = [gold.with_foreign_passage(d, novels[n - 1].en, rng) for n, d in enumerate(cut)]
    dropped = [gold.with_beads_dropped(document, 0.05, rng) for document in nonfiction]
    return [*novels, *nonfiction, *clauses], [*cut, *dropped]


def true_beads(lattice: Lattice, document: Gold) -> np.ndarray:
    """Mark the candidates that are true beads."""
    truth = {(min(a), max(a) + 1, min(b), max(b) + 1) for a, b in document.beads if a and b}
    return np.array(
        [tuple(bead) in truth for bead in np.column_stack(lattice.extents).tolist()], bool
    )


def fit_weights(problems: Sequence[Problem], gaps: Gaps | None = None) -> tuple[np.ndarray, Gaps]:
    """Return the weights, and the gap scores unless they are given."""
    truths = [_true_path(problem) for problem in problems]

    def gaps_at(values: np.ndarray) -> Gaps:
        return gaps or Gaps(_USUAL_GAPS.opening + float(values[-1]), _USUAL_GAPS.extension)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        weights, (opening, extension) = values[:-1], gaps_at(values)
        total, gradient = _RIDGE * values @ values / 2, _RIDGE * values
        for problem, (counts, fixed) in zip(problems, truths, strict=True):
            scores = problem.features @ weights + problem.fixed_scores
            own = opening + problem.gap_score
            chances, normaliser = problem.lattice.posteriors(scores, Gaps(own, extension))
            total += normaliser - counts @ np.append(weights, (own, extension)) - fixed
            gradient[:-1] += chances @ problem.features - counts[:-2]
            if gaps is None:
                nudged = problem.lattice.posteriors(scores, Gaps(own + _STEP, extension))[1]
                gradient[-1] += (nudged - normaliser) / _STEP - counts[-2]
        return total, gradient

    size = problems[0].features.shape[1] + 1
    settings = {"gtol": 0.1, "hess_inv0": 1e-3 * np.eye(size)}
    values = minimize(loss, np.zeros(size), jac=True, method="BFGS", options=settings).x
    return values[:-1], gaps_at(values)


def _true_path(problem: Problem) -> tuple[np.ndarray, float]:
    """Sum the features of the path that holds most true beads, then count its gaps and skips.

    Where the shortlist has missed a true bead, the path may take a wrong one.
    """
    lattice = problem.lattice
    path = lattice.best_path(np.where(problem.is_true, 10.0, -1.0), Gaps(-0.6, 0.0))
    beads = lattice.take(path).extents
    ends = len(lattice.band.lows) - 1, lattice.band.highs[-1]
    skips = np.concatenate(
        [
            np.append(beads.zh_firsts, ends[0]) - np.append(0, beads.zh_ends),
            np.append(beads.other_firsts, ends[1]) - np.append(0, beads.other_ends),
        ]
    )
    gap_counts = [np.count_nonzero(skips), skips.sum() - np.count_nonzero(skips)]
    counts = np.append(problem.features[path].sum(axis=0), gap_counts)
    return counts, problem.fixed_scores[path].sum()
