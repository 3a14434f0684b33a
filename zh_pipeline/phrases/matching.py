"""Find the sentences of two documents that say the same, in whatever order they stand."""

from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search.anchors import likely_matches
from zh_pipeline.phrases.match_features import describe_matches, owners_of
from zh_pipeline.phrases.match_scores import MatchScorer
from zh_pipeline.phrases.network import Inputs, Network

_RETRIEVED = 24  # for each Chinese sentence
_FEW_PAIRS = 400  # up to this many, every pair is scored
_STEPS = np.array([(-1, 0, 0, 0), (0, 1, 0, 0), (0, 0, -1, 0), (0, 0, 0, 1)])
_GROWTH_ROUNDS, _GROWTH_COST = 3, 2.0
_LEAST_CHANCE = 0.5


class Suggestions(NamedTuple):
    """Matches that share no sentence, in the order of the Chinese, and what speaks for each."""

    extents: np.ndarray
    """Rows of first and end Chinese sentence, then first and end other sentence."""
    inputs: Inputs


def match_sentences(bitext: Bitext, matcher: Network) -> list[tuple[list[int], float]]:
    """Return the extents that the network accepts, each with its chance."""
    extents, inputs = suggest(bitext)
    chances = matcher.predict(inputs).astype(float).round(3)
    kept = chances >= _LEAST_CHANCE
    return list(zip(extents[kept].tolist(), chances[kept].tolist(), strict=True))


def suggest(bitext: Bitext) -> Suggestions:
    """Pair sentences greedily, then let each pair take in neighbours. Neither side may be empty."""
    sizes, score = (len(bitext.zh), len(bitext.other)), MatchScorer(bitext)
    if sizes[0] * sizes[1] <= _FEW_PAIRS:
        pairs = np.argwhere(np.ones(sizes, bool))
    else:
        pairs = likely_matches(*bitext.tokens, score.chances, _RETRIEVED)
    singles = pairs[:, [0, 0, 1, 1]] + (0, 1, 0, 1)
    single_totals = score.totals(singles)
    chosen = _greedy_pairs(pairs, single_totals)
    extents, totals = singles[chosen], single_totals[chosen]
    for _ in range(_GROWTH_ROUNDS):
        before = totals.sum()
        extents, totals = _grown(extents, totals, sizes, score)
        if totals.sum() == before:
            break
    extents = extents[np.argsort(extents[:, 0])]
    numbers = describe_matches(bitext, extents, score.details(extents), pairs, single_totals)
    return Suggestions(extents, Inputs(numbers, np.zeros((len(extents), 0), np.int32)))


def _greedy_pairs(pairs: np.ndarray, scores: np.ndarray) -> list[int]:
    """Choose, best first, the pairs whose two members are both still free."""
    rows, columns, chosen = set(), set(), []
    order = np.argsort(-scores, kind="stable")
    for number, (row, column) in zip(order.tolist(), pairs[order].tolist(), strict=True):
        if row not in rows and column not in columns:
            rows.add(row)
            columns.add(column)
            chosen.append(number)
    return chosen


def _grown(
    extents: np.ndarray, totals: np.ndarray, sizes: tuple[int, int], score: MatchScorer
) -> tuple[np.ndarray, np.ndarray]:
    """Add a neighbour to a match where that gains more than the neighbour's own match is worth."""
    wider = (extents[:, None] + _STEPS).reshape(-1, 4)
    fits = (wider.min(axis=1) >= 0) & (wider[:, 1] <= sizes[0]) & (wider[:, 3] <= sizes[1])
    options = np.flatnonzero(fits)
    gains = score.totals(wider[options]) - totals[options // 4] - _GROWTH_COST
    extents, totals, owners = extents.copy(), totals.copy(), owners_of(extents, sizes)
    kept, changed = np.ones(len(extents), bool), np.zeros(len(extents), bool)
    for place in np.argsort(-gains)[: np.count_nonzero(gains > 0)]:
        match, edge = divmod(options[place], 4)
        added = wider[options[place], edge] - edge % 2
        holder = owners[edge // 2][added]
        is_held = holder >= 0 and kept[holder]
        if changed[match] or not kept[match] or (is_held and totals[holder] >= gains[place]):
            continue
        if is_held:
            kept[holder] = False
        extents[match], changed[match] = wider[options[place]], True
        totals[match] += gains[place] + _GROWTH_COST
        owners[edge // 2][added] = match
    return extents[kept], totals[kept]
