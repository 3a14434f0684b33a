"""Find the sentences of two documents that say the same, in whatever order they stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.search.anchors import likely_matches
from zh_pipeline.phrases.match_features import describe_matches, owners_of
from zh_pipeline.phrases.match_scores import MatchScorer
from zh_pipeline.phrases.network import Inputs, Network

Extent = tuple[int, int, int, int]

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


def match_sentences(
    zh: Sequence[str], other: Sequence[str], lexicon: Lexicon, matcher: Network
) -> list[tuple[Extent, float]]:
    """Return the extents that the network accepts, each with its chance, in the Chinese order.

    A repeated sentence would be its own rival, so it is matched once, and its repeats follow suit.
    """
    zh_places, places = _places(zh), _places(other)
    extents, inputs = suggest(Bitext(list(zh_places), list(places), lexicon))
    chances = matcher.predict(inputs).astype(float).round(3)
    zh_repeats, repeats = list(zh_places.values()), list(places.values())
    found, further = [], []
    for (a, b, c, d), chance in zip(extents.tolist(), chances.tolist(), strict=True):
        if chance >= _LEAST_CHANCE:
            extent = (
                zh_repeats[a][0],
                zh_repeats[b - 1][0] + 1,
                repeats[c][0],
                repeats[d - 1][0] + 1,
            )
            found.append((extent, chance))
            if b - a == d - c == 1:
                again = zip(zh_repeats[a][1:], repeats[c][1:], strict=False)
                further += [((row, row + 1, column, column + 1), chance) for row, column in again]
    if further:  # a match of several sentences may have a repeat in its midst
        owners = owners_of(np.array([extent for extent, _ in found]), (len(zh), len(other)))
        found += [(e, chance) for e, chance in further if max(owners[0][e[0]], owners[1][e[2]]) < 0]
    return sorted(found)


def _places(texts: Sequence[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, text in enumerate(texts):
        places.setdefault(text, []).append(place)
    return places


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
