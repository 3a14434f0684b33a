"""Group documents and sentences so that each call to a network has a bounded size."""

from collections.abc import Iterable, Iterator

import numpy as np
from spacy.tokens import Doc

from zh_pipeline.text.length import text_length

_BATCH_CHARACTERS = 30_000


def doc_batches(docs: Iterable[Doc], most: int) -> Iterator[list[Doc]]:
    """Batch by characters. Nothing is read ahead, so consecutive components batch alike."""
    batch: list[Doc] = []
    size = 0
    for doc in docs:
        batch.append(doc)
        size += text_length(doc)
        if size >= _BATCH_CHARACTERS or len(batch) >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def cut_pieces(opens_sentence: np.ndarray, is_pause: np.ndarray, longest: int) -> np.ndarray:
    """Give the bounds of the sentences, cutting long ones, after a pause where there is one."""
    bounds = np.append(opens_sentence.nonzero()[0], len(opens_sentence))
    cuts = []
    for sentence in (bounds[1:] - bounds[:-1] > longest).nonzero()[0]:
        start, end = bounds[sentence], bounds[sentence + 1]
        while end - start > longest:
            reach = min(longest, end - start - longest // 4)  # leave no stub at the end
            pauses = is_pause[start + longest // 4 : start + reach].nonzero()[0]
            start += longest // 4 + pauses[-1] + 1 if len(pauses) else reach
            cuts.append(start)
    return np.union1d(bounds, cuts) if cuts else bounds


def chunks_by_length(bounds: np.ndarray, size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Group pieces of like length, up to `size` items once padded.

    Yields the indices of each group's items, piece by piece, and the pieces' lengths.
    """
    lengths = bounds[1:] - bounds[:-1]
    order = (-lengths).argsort(kind="stable")
    while len(order):
        count = max(1, size // lengths[order[0]])
        group, order = order[:count], order[count:]
        sizes = lengths[group]
        ends = sizes.cumsum()
        yield (bounds[group + 1] - ends).repeat(sizes) + np.arange(ends[-1]), sizes
