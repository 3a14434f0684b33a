"""From a ranker's scores to ranks, salience and a summary, the same way for every method."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.default.ranker import DefaultRanker
from zh_pipeline.salience.document import Document, Ranker
from zh_pipeline.salience.query import relevance
from zh_pipeline.salience.selection import find_repeats

_UNMATCHED = 1e-3  # what is left of a sentence's salience if it holds nothing of the query


class Summary(NamedTuple):
    """Sentence indices in order of selection, those chosen in document order, and each score.

    Salience runs from 0 to 1, and never rises along `order`, but for the sentences that go first
    as the best of their sections.
    """

    order: list[int]
    chosen: list[int]
    salience: list[float]
    query_found: bool = True


@dataclass(frozen=True)
class Summarizer:
    """A ranker with a budget and, if wanted, a query."""

    ranker: Ranker = field(default_factory=DefaultRanker)
    budget: Budget = field(default_factory=Budget)
    query: str | None = None

    def __call__(self, document: Document, sections: Sequence[range] = ()) -> Summary:
        """Rank every sentence, and choose the first that fill the budget.

        Repeats, and the sentences that the ranker bars, come last and are never chosen. Unless a
        query decides, the best sentence of each section comes first.
        """
        lengths = document.concepts.lengths
        if not lengths.any():
            return Summary(list(range(len(document))), [], [0.0] * len(document))
        scores = np.asarray(self.ranker(document), float)
        if scores.shape != lengths.shape or np.isnan(scores).any():
            raise InputError(f"a ranker must give one number for each of {len(document)} sentences")
        allowed = (scores > -np.inf) & (lengths > 0)
        salience = _scaled(scores, allowed)
        matches = relevance(document, self.query) * allowed if self.query else None
        if query_found := matches is not None and matches.any():
            matched = _UNMATCHED + (matches / matches.max()) ** 2 * (1 + salience)
            salience = np.where(matches > 0, matched, _UNMATCHED * salience)
            salience /= salience.max()
        order = np.lexsort((-scores, -salience, ~allowed))
        allowed[find_repeats(order[: allowed.sum()].tolist(), document.concepts)] = False
        tiers = np.where(allowed, 1, 2)
        if sections and not query_found:
            section = np.repeat(np.arange(len(sections)), list(map(len, sections)))
            eligible = order[allowed[order]]
            tiers[eligible[np.unique(section[eligible], return_index=True)[1]]] = 0
        ranked = order[np.argsort(tiers[order], kind="stable")].tolist()
        chosen = self.budget.take(ranked[: allowed.sum()], document.sentences)
        found = bool(query_found or not self.query)
        return Summary(ranked, sorted(chosen), (salience * allowed).tolist(), found)


def _scaled(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Divide by the best score, after shifting the scores up to zero if any is negative."""
    scaled = np.zeros(len(scores))
    if allowed.any():
        shifted = scores[allowed] - min(scores[allowed].min(), 0)
        scaled[allowed] = shifted / shifted.max() if shifted.any() else 1
    return scaled
