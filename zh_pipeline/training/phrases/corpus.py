"""Labelled phrase pairs as a `DocBin`, which `spacy train` and `spacy evaluate` read."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from zh_pipeline.formats.output import open_binary_output
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.extensions import labelled, store_labelled


def write_labelled(path: Path, batch: Iterable[Candidates]) -> int:
    """Write a `Doc` for each sentence pair that has labels. Return the number of phrase pairs."""
    vocab, docs, count = Vocab(), DocBin(attrs=["ORTH"], store_user_data=True), 0
    for candidates in batch:
        if len(candidates.spans):
            words = ["".join(word.split()) for word in candidates.zh.words]
            doc = Doc(vocab, words=words, spaces=[False] * len(words))
            store_labelled(doc, candidates)
            docs.add(doc)
            count += len(candidates.spans)
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_binary_output(path) as stream:
        stream.write(docs.to_bytes())
    return count


def read_labelled(path: Path) -> list[Candidates]:
    """Read what `write_labelled` wrote."""
    return list(filter(None, map(labelled, DocBin().from_disk(path).get_docs(Vocab()))))
