"""Turn documents with summaries into the `.spacy` files that `spacy train` and `evaluate` read."""

from collections.abc import Iterable

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from zh_pipeline.salience import extensions  # noqa: F401  (declares reference_summaries)
from zh_pipeline.training.salience.corpora import Summarized


def to_docbin(documents: Iterable[Summarized]) -> DocBin:
    """Make a token of each character, and keep the sentences and the summaries."""
    vocab, docs = Vocab(), DocBin(["ORTH", "SENT_START"], store_user_data=True)
    for sentences, references, _ in documents:
        characters = list("".join(sentences))
        starts: list[bool | int | None] = [i == 0 for s in sentences for i in range(len(s))]
        doc = Doc(vocab, words=characters, spaces=[False] * len(characters), sent_starts=starts)
        doc._.reference_summaries = references
        docs.add(doc)
    return docs
