"""Prefer the sentences that add something new, and find those that add nothing."""

import heapq

import numpy as np

from zh_pipeline.salience.concepts import Concepts, Incidence

REUSE = 0.6  # what is left of a concept's weight each time that it is covered
LEAST_NOVELTY = 1e-3  # without a floor, a text of many like sentences takes quadratic time
REPEAT_OVERLAP = 0.8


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
    # A sentence that holds enough of another must hold one of these, its rarest bigrams.
    probes = {}
    for index in suspects.tolist():
        rarest_first = rows[index][np.argsort(bigrams.spread[rows[index]], kind="stable")]
        probes[index] = rarest_first[: len(rarest_first) - needed[index] + 1].tolist()
    holders: dict[int, list[int]] = {concept: [] for probe in probes.values() for concept in probe}
    repeats = []
    for index in order:
        own = set(rows[index].tolist())
        earlier = {holder for concept in probes.get(index, ()) for holder in holders[concept]}
        if any(len(own.intersection(rows[other].tolist())) >= needed[index] for other in earlier):
            repeats.append(index)
        else:
            for concept in own & holders.keys():
                holders[concept].append(index)
    return repeats
