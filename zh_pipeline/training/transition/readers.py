"""Registered readers for the transition parser's training config."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import registry

from zh_pipeline import BUNDLED_PIPELINE
from zh_pipeline.runtime.extras import require
from zh_pipeline.salience.archive import unpack_words
from zh_pipeline.salience.store import Store
from zh_pipeline.syntax.transition.lexicon import Vectors, form_key
from zh_pipeline.syntax.transition.treebank import without_tree


@registry.readers("zh_pipeline.GoldWords.v1")
def gold_words(path: Path) -> Callable[[Language], Iterator[Example]]:
    """Read a DocBin once, and give the parser each reference's words, tags and sentences."""

    @lru_cache(maxsize=1)
    def examples(nlp: Language) -> list[Example]:
        docs = DocBin().from_disk(path).get_docs(nlp.vocab)
        return [Example(without_tree(doc), doc) for doc in docs]

    return lambda nlp: iter(examples(nlp))


@registry.readers("zh_pipeline.bundled_vectors.v1")
def bundled_vectors() -> Vectors:
    """Take word vectors from the summarizer's skip-gram, and characters' from the segmenter."""
    skipgram = Store().get("skipgram", dict)
    words = zip(unpack_words(skipgram["words"]), skipgram["vectors"], strict=True)
    encoder = require("safetensors.numpy", "train").load_file(
        BUNDLED_PIPELINE / "zh_segmenter" / "encoder.safetensors"
    )
    rows, units = encoder["rows"], encoder["units.weight"]
    unknown = np.bincount(rows).argmax()
    characters = (chr(code) for code in (rows != unknown).nonzero()[0])
    return {
        "words": {form_key(word): vector for word, vector in reversed(list(words))},
        "characters": {c: units[rows[ord(c)]] for c in characters if form_key(c) == c},
    }
