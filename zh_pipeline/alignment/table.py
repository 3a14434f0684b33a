"""The part of the lexicon that concerns the words in hand."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.spelling import Entry, literal_matches, loan_matches, name_matches
from zh_pipeline.alignment.tokens import Tokens

UNSEEN_FREQUENCY = 1e-6


class Table(NamedTuple):
    """P(other key | Chinese key) from four kinds of evidence, and P(other key)."""

    words: csr_array
    characters: csr_array
    literals: csr_array
    names: csr_array
    other_frequencies: np.ndarray

    def mixed(self, character_share: float = 0.3) -> csr_array:
        """Join the evidence in one table."""
        known = (1 - character_share) * self.words + character_share * self.characters
        return known + self.literals + self.names


def sparse(entries: Iterable[Entry], shape: tuple[int, int]) -> csr_array:
    """Build a table from rows, columns and values. Repeated cells add up."""
    rows, columns, values = np.array(list(entries), np.float64).reshape(-1, 3).T
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((values.astype(np.float32), cells), shape=shape)


def compiled_form(table: csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give row starts, columns and values in fixed types, so that numba compiles only once."""
    starts, columns = (part.astype(np.int32, copy=False) for part in (table.indptr, table.indices))
    return starts, columns, table.data.astype(np.float32, copy=False)


def look_up(lexicon: Lexicon, zh: Tokens, other: Tokens) -> Table:
    """Look up every pair of keys. A key that the lexicon lacks is looked up by its parts."""
    shape = len(zh.keys), len(other.keys)
    zh_shape = len(zh.keys), len(lexicon.zh_words)
    words = sparse(_listed_words(lexicon, zh.keys), zh_shape)
    characters = sparse(_listed_characters(lexicon, zh.keys), zh_shape)
    pieces = sparse(_listed_pieces(lexicon, other.keys), (len(lexicon.other_words), shape[1]))
    return Table(
        words @ lexicon.translations @ pieces,
        characters @ lexicon.meanings @ pieces,
        sparse(literal_matches(lexicon, zh, other), shape),
        sparse(chain(name_matches(lexicon, zh, other), loan_matches(lexicon, zh, other)), shape),
        lexicon.other_frequencies @ pieces + UNSEEN_FREQUENCY,
    )


def _listed_words(lexicon: Lexicon, keys: list[str]) -> Iterator[Entry]:
    index = lexicon.zh_index
    for row, key in enumerate(keys):
        parts = [key] if key in index else [key[a:b] for a, b in lexicon.cutter.spans(key)]
        yield from ((row, index[part], len(parts) ** -0.5) for part in parts if part in index)


def _listed_characters(lexicon: Lexicon, keys: list[str]) -> Iterator[Entry]:
    index = lexicon.zh_index
    for row, key in enumerate(keys):
        yield from ((row, index[char], 1 / len(key)) for char in key if char in index)


def _listed_pieces(lexicon: Lexicon, keys: list[str]) -> Iterator[Entry]:
    index = lexicon.other_index
    for column, key in enumerate(keys):
        pieces = [index[piece] for piece in key.split() if piece in index]
        if len(pieces) > 1:  # the rare parts carry the meaning
            weights = lexicon.other_frequencies[pieces] ** -0.5
            yield from zip(pieces, [column] * len(pieces), weights / weights.sum(), strict=True)
        elif pieces:
            yield pieces[0], column, 1.0
