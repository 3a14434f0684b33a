import numpy as np
import pytest

from zh_pipeline.salience.archive import pack_words
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.background import count_background
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.words import Word


def split_at_spaces(sentences, tagged):
    return [[Word(w, "NOUN", "B" if w.isupper() else "O") for w in s.split()] for s in sentences]


@pytest.fixture
def store():
    """A background of two documents, "a b" and "c d".

    Each word has P(w|BG) = (1 + 1) / (4 + 5) = 2/9, and idf = ln(3 / 1.5) = ln 2.
    """
    store = Store()
    for name, arrays in count_background([[["a", "b"]], [["c", "d"]]]).items():
        store.put(name, arrays)
    vectors = np.array([[1, 0], [0, 1], [-1, 0]], np.float16)
    store.put("cbow", {"words": pack_words("abc"), "vectors": vectors})
    return store


@pytest.fixture
def document(store):
    return lambda *sentences: Document(sentences, store=store, analyser=split_at_spaces)
