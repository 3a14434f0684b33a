"""Train the model that finds commas and stops, on text that has them."""

import re
from collections.abc import Iterable

import numpy as np

from zh_pipeline.speech import breaks
from zh_pipeline.text.script import fold
from zh_pipeline.text.units import code_points

# Characters from each folder of the corpora's text. Most of what the model will read is talk.
SOURCES = {
    "audrey_tang_transcripts": 6_000_000,
    "tw_legislature_gazette": 2_500_000,
    "taiwan_md": 1_000_000,
    "tw_president_news": 700_000,
    "cmrc2018": 400_000,
    "tatoeba_cmn": 200_000,
}
_BATCH = 8192
_LEARNING_RATE = 0.25
_ASIDE = re.compile(r"（[^（）]{1,12}）")  # such as （笑）, which nobody says


def labelled_gaps(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """Give the symbols of the texts, and the mark that stands before each."""
    text = _ASIDE.sub("", "\n".join(texts))
    symbols, offsets, _ = breaks.symbols_of(text)
    codes, labels = code_points(fold(text)), np.zeros(len(symbols), np.int8)
    for label, marks in ((breaks.COMMA, ",:"), (breaks.STOP, "。?!;\n")):
        following = np.searchsorted(offsets, np.flatnonzero(np.isin(codes, code_points(marks))))
        labels[following[following < len(labels)]] = label
    return symbols, labels


def train_breaks(texts: Iterable[str], epochs: int = 2) -> np.ndarray:
    """Give the 8-bit table, after AdaGrad."""
    symbols, labels = labelled_gaps(texts)
    window, rng = breaks.padded(symbols), np.random.default_rng(0)
    table = np.zeros((1 << breaks.TABLE_BITS, 2), np.float32)
    squares = np.ones_like(table)
    for _ in range(epochs):
        for gaps in np.array_split(rng.permutation(len(labels)), len(labels) // _BATCH + 1):
            rows = breaks.feature_rows(window, gaps)
            chances = breaks.chances_of(table.take(rows, axis=0).sum(axis=0))
            errors = (chances - np.eye(3)[labels[gaps]])[:, 1:]
            used, slots = np.unique(rows.ravel(), return_inverse=True)
            gradient = np.column_stack(
                [np.bincount(slots, np.tile(e, len(rows))) for e in errors.T]
            )
            squares[used] += gradient**2
            table[used] -= _LEARNING_RATE * gradient / np.sqrt(squares[used])
    return (table / breaks.STEP).round().clip(-127, 127).astype(np.int8)
