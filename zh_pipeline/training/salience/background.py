"""Build the paper's background models and embeddings from a folder of text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import track

from zh_pipeline.errors import InputError
from zh_pipeline.formats.summaries.inputs import source_of_text
from zh_pipeline.runtime.extras import require
from zh_pipeline.salience.archive import Arrays, pack_words
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.background import Text
from zh_pipeline.salience.paper.embeddings import PARAGRAPH_MODELS
from zh_pipeline.training.salience.corpora import sample_texts

MAX_WORDS = 20_000
_SHORTEST_DOCUMENT = 300
_SETTINGS = {"window": 5, "sample": 1e-3, "negative": 5}


def segment_folder(folder: Path, characters: int) -> Iterator[Text]:
    """Segment up to `characters` of each file or subfolder, so that no genre drowns the rest."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    sources = sorted(folder.iterdir())
    texts = [text for source in sources for text in _join_short(sample_texts(source, characters))]
    if not any(map(str.strip, texts)):
        raise InputError(f"{folder}: no text in .txt, .md, .jsonl or .jsonl.xz files")
    for text in track(texts, "Segmenting"):
        yield Document(source_of_text(0, text).sentences).terms


def _join_short(texts: list[str]) -> list[str]:
    """Make documents of loose sentences, which would otherwise swamp the document frequencies."""
    joined: list[str] = []
    for text in texts:
        if joined and len(joined[-1]) < _SHORTEST_DOCUMENT and len(text) < _SHORTEST_DOCUMENT:
            joined[-1] += f"\n\n{text}"
        else:
            joined.append(text)
    return joined


def train_embedding(name: str, texts: Sequence[Text], width: int, epochs: int) -> Arrays:
    """Train one representation, on one thread so that every run gives the same numbers."""
    gensim = require("gensim.models", "embeddings")
    sentences = [sentence for text in texts for sentence in text if sentence]
    settings = _SETTINGS | {
        "vector_size": width,
        "epochs": epochs,
        "workers": 1,
        "max_final_vocab": MAX_WORDS,
        "min_count": 3 if len(sentences) > 10_000 else 1,
    }
    if name not in PARAGRAPH_MODELS:
        return _word_vectors(gensim.Word2Vec(sentences, sg=int(name == "skipgram"), **settings))
    tagged = [gensim.doc2vec.TaggedDocument(words, [i]) for i, words in enumerate(sentences)]
    return paragraph_arrays(gensim.Doc2Vec(tagged, dm=int(name == "pv-dm"), dm_mean=1, **settings))


def paragraph_arrays(model: Any) -> Arrays:
    """Take from a `Doc2Vec` what inference needs, which leaves out the training texts' vectors."""
    return _word_vectors(model) | {
        "outputs": model.syn1neg.astype(np.float16),
        "counts": model.wv.expandos["count"],
        **{setting: np.array(getattr(model, setting)) for setting in ("dm", *_SETTINGS)},
    }


def _word_vectors(model: Any) -> Arrays:
    vectors = model.wv.vectors.astype(np.float16)
    return {"words": pack_words(model.wv.index_to_key), "vectors": vectors}
