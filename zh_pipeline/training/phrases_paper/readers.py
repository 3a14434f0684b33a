"""The readers through which a config names the files that training starts from."""

from pathlib import Path
from typing import Any

from spacy.util import registry


@registry.misc("zh_pipeline.phrase_vectors.v1")
def phrase_vectors(path: str | None) -> Any:
    """Read the word vectors that the workflow has trained, if a file is named."""
    from zh_pipeline.training.phrases_paper.vectors import read_vectors

    return read_vectors(Path(path)) if path else None


@registry.misc("zh_pipeline.saved_phrase_classifier.v1")
def saved_classifier(path: str | None) -> bytes | None:
    """Read the classifier of the pipeline in a folder, if one is named."""
    import zh_pipeline

    return zh_pipeline.load(path).get_pipe("zh_phrase_aligner").to_bytes() if path else None  # type: ignore[attr-defined]


@registry.misc("zh_pipeline.lexicon.v1")
def lexicon(path: str | None) -> bytes | None:
    """Give a lexicon file's content, since a config would turn a `Lexicon` into a dict."""
    from zh_pipeline.alignment import storage

    return storage.read(Path(path)) if path else None
