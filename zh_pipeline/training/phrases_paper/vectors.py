"""Word vectors for the two languages, each learned on its own."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

import zh_pipeline
from zh_pipeline.alignment import storage
from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.alignment.tokens import other_words, zh_key
from zh_pipeline.salience.archive import unpack_words
from zh_pipeline.training.salience.background import train_embedding

_KIND = "word vectors"
_SPREAD = 0.3  # that of the words which start at random


def train_vectors(pairs: Sequence[tuple[str, str]], width: int, epochs: int) -> bytes:
    """Run skip-gram on the parser's Chinese words and on Vietnamese syllables."""
    nlp = zh_pipeline.load(enable=["zh_segmenter"])
    docs = nlp.pipe(zh for zh, _ in pairs)
    zh = [[zh_key(token.text) for token in doc if not token.is_space] for doc in docs]
    other = [list(map(VIETNAMESE.key, other_words(text, VIETNAMESE))) for _, text in pairs]
    sides = []
    for sentences in zh, other:
        trained = train_embedding("skipgram", [sentences], width, epochs)
        # On little text the vectors share one large component, which says nothing.
        table = trained["vectors"] - trained["vectors"].mean(axis=0, dtype=np.float32)
        table *= _SPREAD / table.std(axis=1, keepdims=True)
        sides.append({"words": unpack_words(trained["words"]), "table": table.astype(np.float16)})
    return storage.dump(_KIND, {"sides": sides})


def read_vectors(path: Path) -> list[dict[str, np.ndarray]]:
    """Read what `train_vectors` gave: each side's vectors, by word."""
    with storage.parsed(_KIND, storage.read(path), path) as saved:
        return [dict(zip(side["words"], side["table"], strict=True)) for side in saved["sides"]]
