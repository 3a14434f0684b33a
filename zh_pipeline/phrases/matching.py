"""Find the sentences of two documents that say the same, in whatever order they stand."""

from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search.anchors import likely_matches
from zh_pipeline.phrases.match_scores import MatchScorer
from zh_pipeline.phrases.network import Inputs, Network

_RETRIEVED = 12  # for each Chinese sentence
_FEW_PAIRS = 400  # up to this many, every pair is scored
_STEPS = np.array([(-1, 0, 0, 0), (0, 1, 0, 0), (0, 0, -1, 0), (0, 0, 0, 1)])
_GROWTH_ROUNDS, _GROWTH_COST = 3, 2.0
_STRONG = 2.0
_LEAST_CHANCE = 0.5

NUMBERS = 42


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
    numbers = _describe(bitext, extents, score.details(extents), pairs, single_totals)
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


def _owners(extents: np.ndarray, sizes: tuple[int, int]) -> list[np.ndarray]:
    """For each side, give the match that holds each sentence, or -1."""
    owners = [np.full(size, -1) for size in sizes]
    for number, (zh_first, zh_end, first, end) in enumerate(extents.tolist()):
        owners[0][zh_first:zh_end] = owners[1][first:end] = number
    return owners


def _grown(
    extents: np.ndarray, totals: np.ndarray, sizes: tuple[int, int], score: MatchScorer
) -> tuple[np.ndarray, np.ndarray]:
    """Add a neighbour to a match where that gains more than the neighbour's own match is worth."""
    wider = (extents[:, None] + _STEPS).reshape(-1, 4)
    fits = (wider.min(axis=1) >= 0) & (wider[:, 1] <= sizes[0]) & (wider[:, 3] <= sizes[1])
    options = np.flatnonzero(fits)
    gains = score.totals(wider[options]) - totals[options // 4] - _GROWTH_COST
    extents, totals, owners = extents.copy(), totals.copy(), _owners(extents, sizes)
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


def _describe(
    bitext: Bitext, extents: np.ndarray, details: np.ndarray, pairs: np.ndarray, totals: np.ndarray
) -> np.ndarray:
    """Measure each match by itself, against its rivals, and by how its surroundings fare."""
    sizes = len(bitext.zh), len(bitext.other)
    sides = extents[:, :2], extents[:, 2:]
    starts = (tokens.starts for tokens in bitext.tokens)
    words = np.hstack([np.diff(s[side]) for s, side in zip(starts, sides, strict=True)]) + 1
    zh_length, length = (
        np.diff(s[side])[:, 0] + 1 for s, side in zip(bitext.lengths, sides, strict=True)
    )
    stretch = np.log(length / zh_length / bitext.lexicon.language.length_ratio)
    scores, counts = details[:, :, :2], details[:, :, 2:]
    total, spread = scores.sum(axis=(1, 2)) / 2, np.sqrt(words.sum(axis=1))
    strength = total / spread

    held_by = [owners[pairs[:, n]] for n, owners in enumerate(_owners(extents, sizes))]
    rivals = np.tile(-spread, (2, 1))
    for best, holders in zip(rivals, held_by, strict=True):
        is_rival = (holders >= 0) & (held_by[0] != held_by[1])
        np.maximum.at(best, holders[is_rival], totals[is_rival])

    gaps = extents[1:, [0, 2]] - extents[:-1, [1, 3]]
    follows = ((gaps >= 0) & (gaps <= 1)).all(axis=1)
    neighbours = np.zeros((2, len(extents)))
    neighbours[0, 1:] = follows * (strength[:-1] + 1).clip(0, 4)
    neighbours[1, :-1] = follows * (strength[1:] + 1).clip(0, 4)
    is_strong = strength > _STRONG
    return np.column_stack(
        [
            *(scores[:, way] / words[:, [1 - way]] for way in (0, 1)),
            *(scores[:, way] / np.sqrt(words[:, [1 - way]]) / 3 for way in (0, 1)),
            *(np.log1p(counts[:, way]) - 1 for way in (0, 1)),
            np.log(words) - 3,
            2 * stretch,
            2 * np.abs(stretch),
            np.diff(sides[0]) + np.diff(sides[1]) - 2,
            ((total - rivals) / spread / 3).T,
            neighbours.T / 2,
            (is_strong.sum() - is_strong) / min(sizes),
            np.log1p(is_strong.sum() - is_strong) / 3,
            np.tile(np.log(np.minimum(sizes, 2000)) / 4, (len(extents), 1)),
            np.full(len(extents), bitext.lexicon.language.code == "en"),
        ]
    ).astype(np.float32)
