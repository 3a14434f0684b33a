"""Write parses as JSON Lines: a row for each document, however long, with offsets."""

import json
from collections.abc import Iterable, Iterator
from json.encoder import encode_basestring as quote

from zh_pipeline.formats.jsonl import dump_row, on_one_line
from zh_pipeline.formats.parses.sentences import Document, Sentence


def write_jsonl(documents: Iterable[Document]) -> Iterator[str]:
    """Yield each row in pieces, so that a long document is never held whole."""
    for document in documents:
        yield dump_row({"id": document.id, "sentences": []}).removesuffix("]}\n")
        separator = ""
        for sentence in document.sentences:
            yield separator + _sentence(sentence)
            separator = ", "
        yield "]}\n"


def _sentence(sentence: Sentence) -> str:
    # Formatting tokens directly is about three times as fast as making a dict for each.
    starts = sentence.starts
    ends = [start + len(word) for start, word in zip(starts, sentence.words, strict=True)]
    labels = (sentence.lemmas, sentence.upos, sentence.xpos, sentence.feats, sentence.deprels)
    tokens = [
        f'{{"text": {word}, "start": {start}, "end": {end}, "lemma": {lemma}, "upos": {upos}, '
        f'"xpos": {xpos}, "feats": {feats}, "head": {head - 1 if head else "null"}, '
        f'"deprel": {deprel}}}'
        for start, end, head, word, lemma, upos, xpos, feats, deprel in zip(
            starts,
            ends,
            sentence.heads,
            *(map(quote, column) for column in (sentence.words, *labels)),
            strict=True,
        )
    ]
    entities = []
    for label, first, stop in sentence.entities:
        start, end = starts[first], ends[stop - 1]
        text = sentence.text[start - starts[0] : end - starts[0]]
        entities.append(
            f'{{"text": {quote(text)}, "start": {start}, "end": {end}, "label": {quote(label)}}}'
        )
    return on_one_line(
        f'{{"text": {quote(sentence.text)}, "start": {starts[0]}, "end": {ends[-1]}, '
        f'"tokens": [{", ".join(tokens)}], "entities": [{", ".join(entities)}]'
        f"{_trees(sentence) if sentence.trees else ''}}}"
    )


def _trees(sentence: Sentence) -> str:
    trees = [
        {
            "score": round(score, 4) + 0.0,  # never -0.0
            "heads": [head - 1 if head else None for head in heads],
            "deprels": deprels,
        }
        for score, heads, deprels in sentence.trees
    ]
    return f', "trees": {json.dumps(trees, ensure_ascii=False)}'
