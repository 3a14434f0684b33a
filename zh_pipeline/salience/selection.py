"""Prefer the sentences that add something new, and find those that add nothing."""

import heapq
from collections import Counter
from itertools import chain

import numpy as np

from zh_pipeline.salience.concepts import Concepts, Incidence

REUSE = 0.6  # what is left of a concept's weight each time that it is covered
LEAST_NOVELTY = 1e-3  # without a floor, a text of many like sentences takes quadratic time
REPEAT_OVERLAP = 0.8
_PROBE_HITS = 3


def discount_covered(values: np.ndarray, concepts: Incidence, weights: np.ndarray) -> np.ndarray:
    """Take sentences in turn by value times novelty, and give that product for each.

    Novelty is the share of a sentence's concept weight that earlier choices have left. It only
    falls, so a stale entry in the heap is an upper bound, and the results never rise.
    """
    rows, left = concepts.rows(), weights.astype(float)
    totals, worth = concepts.per_sentence(left[concepts.concept]).tolist(), values.tolist()
    heap = [(-value, index) for index, value in enumerate(worth) if value > 0]
    heapq.heapify(heap)
    gains = np.zeros(len(values))
    while heap:
        _, index = heapq.heappop(heap)
        novelty = float(left[rows[index]].sum()) / totals[index] if totals[index] else 1
        gain = worth[index] * max(novelty, LEAST_NOVELTY)
        if heap and gain < -heap[0][0]:
            heapq.heappush(heap, (-gain, index))
        else:
            gains[index] = gain
            left[rows[index]] *= REUSE
    return gains


def find_repeats(order: list[int], concepts: Concepts) -> list[int]:
    """List the sentences whose bigrams lie mostly in one sentence that `order` keeps earlier."""
    bigrams = concepts.bigrams
    if not bigrams.per_sentence()[order].all():  # a lone character or Latin word has no bigram
        bigrams = concepts.ngrams(2, to_punctuation=True)
    needed = np.ceil(REPEAT_OVERLAP * bigrams.per_sentence() - 1e-9).astype(int)
    suspects = np.flatnonzero(bigrams.per_sentence(bigrams.spread[bigrams.concept] > 1) >= needed)
    if not len(suspects):
        return []
    rows = bigrams.rows()
    probes = {
        index: _probe(rows[index], bigrams.spread, needed[index]) for index in suspects.tolist()
    }
    holders: dict[int, list[int]] = {c: [] for probe, _ in probes.values() for c in probe}
    repeats = []
    for index in order:
        own = set(rows[index].tolist())
        probe, least = probes.get(index, ((), 0))
        hits = Counter(chain.from_iterable(holders[concept] for concept in probe))
        earlier = (rows[other].tolist() for other, count in hits.items() if count >= least)
        if any(len(own.intersection(row)) >= needed[index] for row in earlier):
            repeats.append(index)
        else:
            for concept in holders.keys() & own:
                holders[concept].append(index)
    return repeats


def _probe(row: np.ndarray, spread: np.ndarray, needed: int) -> tuple[list[int], int]:
    """Give a row's rarest concepts, and how many of them whatever holds `needed` must hold."""
    least = min(needed, _PROBE_HITS)
    return row[np.argsort(spread[row], kind="stable")[: len(row) - needed + least]].tolist(), least
