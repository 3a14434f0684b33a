"""Cut a long document where its topic changes.

A section is scored by how much better its characters and character pairs are predicted by those
earlier in the section than by the whole document (a Dirichlet-multinomial model), and dynamic
programming finds the best cuts.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from zh_pipeline.salience.concepts import Incidence, run_starts
from zh_pipeline.salience.document import Document

MAX_SECTIONS = 200  # that can be asked for
USUAL_LETTERS = 3200  # about a quarter of an hour of talk
_SPREAD = 0.8  # of the logarithm of a section's length
_LONGEST = 6  # times the usual length
# The places at which to try a cut, in a section of the usual length. Time grows with their number,
# so a text that is longer than any meeting gets fewer.
_MOST_PLACES, _FEWEST_PLACES, _LONGEST_MEETING = 100, 10, 30_000
_CONCENTRATION = 1.5  # the document's say against the section's, in units of the usual length
_COHESION = 0.05
_CUT_COST = 1.0
_MID_TURN_COST = 2.0


def find_sections(
    document: Document, opens_turn: Sequence[bool] = (), count: int | None = None
) -> list[range]:
    """Give the sentences of each section: `count` of them, or as many as there seem to be.

    Cuts prefer the sentences that `opens_turn` flags: after a change of speaker, a long pause or
    a paragraph.
    """
    n, concepts = len(document), document.concepts
    letters = np.append(0, concepts.lengths.clip(1).cumsum())
    if n < 2 or count == 1:
        return [range(n)] if n else []
    usual = letters[-1] / count if count else USUAL_LETTERS
    costs = np.full(n + 1, _CUT_COST)
    if any(opens_turn[1:]):
        costs[:-1] += _MID_TURN_COST * np.logical_not(opens_turn)
    # The cheapest place in each short stretch stands for all of them.
    places = np.clip(_MOST_PLACES * _LONGEST_MEETING / letters[-1], _FEWEST_PLACES, _MOST_PLACES)
    stretch = (letters[1:-1] * places // usual).astype(int)
    order = np.lexsort((costs[1:-1], stretch))
    edges = np.concatenate([[0], order[run_starts(stretch[order])] + 1, [n]])
    count = count and min(count, len(edges) - 1)
    models = [_Cohesion(units, usual) for units in (concepts.ngrams(1), concepts.bigrams)]

    # With a count, row k holds the best way to reach each edge in k sections.
    best = np.full(((count or 0) + 1, len(edges)), -np.inf)
    best[0, 0], came_from = 0, np.zeros(best.shape, int)
    sources, targets = (slice(-1), slice(1, None)) if count else (slice(1), slice(1))
    limits = np.searchsorted(letters[edges], letters[edges] + _LONGEST * usual)
    for index, start in enumerate(edges[:-1].tolist()):
        reach = slice(index + 1, limits[index] + 1)
        ends = edges[reach]
        scores = _COHESION * sum(model.scores(start, ends) for model in models) - costs[ends]
        scores -= (np.log((letters[ends] - letters[start]) / usual) / _SPREAD) ** 2 / 2
        totals = best[sources, index, None] + scores
        came_from[targets, reach][totals > best[targets, reach]] = index
        best[targets, reach] = np.maximum(best[targets, reach], totals)

    path, row = [len(edges) - 1], count or 0
    while path[-1]:
        path.append(came_from[row, path[-1]])
        row -= bool(count)
    return [range(start, end) for start, end in pairwise(edges[path[::-1]].tolist())]


class _Cohesion:
    """The log-likelihood ratio of a run of sentences. It must be asked with rising starts."""

    def __init__(self, units: Incidence, usual: float) -> None:
        recurring = np.flatnonzero(units.spread[units.concept] > 1)
        rank = np.arange(len(units.concept)) - np.flatnonzero(units.is_first)[units.concept]
        entries = recurring[np.argsort(units.sentence[recurring], kind="stable")]
        self._concept, self._rank = units.concept[entries], rank[entries]
        prior = _CONCENTRATION * usual
        self._shares = (len(entries) / units.spread[self._concept] / prior).astype(np.float32)
        self._dilution = np.append(0, np.log1p(np.arange(len(entries)) / prior).cumsum())
        self._firsts = np.searchsorted(units.sentence[entries], np.arange(units.n_sentences + 1))
        self._passed, self._uses_passed = 0, np.zeros(len(units.keys), int)

    def scores(self, start: int, ends: np.ndarray) -> np.ndarray:
        first, lasts = self._firsts[start], self._firsts[ends]
        np.add.at(self._uses_passed, self._concept[self._passed : first], 1)
        self._passed, run = first, slice(first, lasts[-1])
        uses = self._rank[run] - self._uses_passed.take(self._concept[run])
        gains = np.zeros(len(uses) + 1, np.float32)  # the last is for `reduceat` to start at
        np.log(1 + uses.astype(np.float32) * self._shares[run], out=gains[:-1])
        cuts = np.append(0, lasts - first)
        sums = np.add.reduceat(gains, cuts)[:-1] * (cuts[1:] > cuts[:-1])
        return sums.cumsum(dtype=float) - self._dilution[cuts[1:]]
