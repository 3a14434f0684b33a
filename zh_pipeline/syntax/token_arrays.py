"""Read and write token attributes as arrays, which is several times faster than token by token."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab


def read_tokens(docs: Sequence[Doc], attributes: list[Any]) -> np.ndarray:
    """Read attributes of every token of a batch, one row a token."""
    return np.concatenate([doc.to_array(attributes).reshape(-1, len(attributes)) for doc in docs])


def write_tokens(doc: Doc, attributes: list[Any], table: np.ndarray) -> Doc:
    """Set attributes of every token. Negative values wrap around, as spaCy expects."""
    return doc.from_array(attributes, table.astype(np.uint64, copy=False))  # type: ignore[arg-type]


def label_id(vocab: Vocab, label: str) -> int:
    """Add a string that outlives any memory zone."""
    return vocab.strings.add(label, allow_transient=False)  # type: ignore[call-arg]
