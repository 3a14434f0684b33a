"""The methods by name. A config finds their classes through the entry points of `setup.cfg`."""

from collections.abc import Callable

from zh_pipeline.errors import InputError
from zh_pipeline.salience.default.ranker import DefaultRanker
from zh_pipeline.salience.document import Ranker
from zh_pipeline.salience.paper.embedded import DLM, Cosine, EmbeddedMRW
from zh_pipeline.salience.paper.embeddings import PARAGRAPH_MODELS, WORD_MODELS
from zh_pipeline.salience.paper.likelihood import RM, ULM
from zh_pipeline.salience.paper.okapi import BM25, TWIDF
from zh_pipeline.salience.paper.svm import SVM
from zh_pipeline.salience.paper.vector_space import LSA, MMR, MRW, VSM, Lead

_PLAIN: dict[str, Callable[..., Ranker]] = {
    "default": DefaultRanker,
    "lead": Lead,
    "vsm": VSM,
    "mmr": MMR,
    "lsa": LSA,
    "ulm": ULM,
    "rm": RM,
    "bm25": BM25,
    "tw-idf": TWIDF,
    "mrw": MRW,
}
_EMBEDDED: dict[str, Callable[..., Ranker]] = {"cosine": Cosine, "mrw": EmbeddedMRW, "dlm": DLM}

METHODS: dict[str, Ranker] = {
    **{name: make() for name, make in _PLAIN.items()},
    **{
        f"{embedding}-{name}": make(embedding=embedding)
        for embedding in WORD_MODELS + PARAGRAPH_MODELS
        for name, make in _EMBEDDED.items()
    },
    "svm": SVM(),
    "svm-cbow": SVM(embedding="cbow"),
    "svm-pv-dm": SVM(embedding="pv-dm"),
}


def ranker_named(name: str) -> Ranker:
    """Find a method by its short name, or call the function of that name in `registry.misc`."""
    if name.lower() in METHODS:
        return METHODS[name.lower()]
    from spacy.util import registry

    if not registry.has("misc", name):
        raise InputError(f"unknown method {name!r}: choose from {', '.join(METHODS)}")
    try:
        return registry.get("misc", name)()
    except TypeError as error:
        raise InputError(f"{name!r} cannot be used by name alone: {error}") from error
