"""Turn treebanks into the DocBins that `spacy train` reads."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.training import biluo_tags_to_spans, iob_to_biluo
from spacy.vocab import Vocab

from zh_pipeline.errors import InputError
from zh_pipeline.formats.conllu import read_conllu
from zh_pipeline.formats.output import open_binary_output
from zh_pipeline.training.files import read_unpacked
from zh_pipeline.training.syntax.malformed import MalformedTrees


def convert(output: Path, treebanks: list[Path], entities: Path | None = None) -> None:
    """Join CoNLL-U files, adding entities from a Universal NER file to the sentences it has.

    A malformed tree is reported, counted and left out. A file with no sound one is an error.
    """
    vocab, malformed, docs = Vocab(), MalformedTrees(), []
    for treebank in treebanks:
        sound = list(read_conllu(treebank, vocab, on_malformed=malformed.report))
        if not sound:
            raise InputError(f"{treebank}: no sentences; {malformed}")
        docs += sound
    if entities:
        _add_entities(docs, entities, malformed.count)
    save_docs(DocBin(docs=docs), output)
    print(f"{output}: {len(docs):,} sentences, {sum(map(len, docs)):,} words; {malformed}")


def save_docs(docs: DocBin, path: Path) -> None:
    """Write a DocBin whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_binary_output(path) as file:
        file.write(docs.to_bytes())


def _add_entities(docs: list[Doc], path: Path, n_left_out: int) -> None:
    tags_by_words = dict(_read_iob2(path))
    matched = set()
    for doc in docs:
        words = tuple(token.text for token in doc)
        if words in tags_by_words:
            doc.set_ents(biluo_tags_to_spans(doc, iob_to_biluo(tags_by_words[words])))
            matched.add(words)
    unmatched = tags_by_words.keys() - matched
    if len(unmatched) > n_left_out:
        example = "".join(min(unmatched))
        raise InputError(f"{path}: {len(unmatched)} sentences are not in the treebank: {example}")


def _read_iob2(path: Path) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    text = read_unpacked(path).decode()
    for block in text.strip().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        yield tuple(row[1] for row in rows), [row[2] for row in rows]
