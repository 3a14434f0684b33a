"""Run a pipeline over pieces of any number, in flat memory."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import TYPE_CHECKING

from zh_pipeline.formats.batches import batches
from zh_pipeline.formats.parses.inputs import Piece
from zh_pipeline.formats.parses.sentences import Document, Sentence, sentences_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH_CHARACTERS = 15_000

Parsed = tuple[Piece, list[Sentence]]


def parse_each(nlp: "Language", pieces: Iterable[Piece]) -> Iterator[Parsed]:
    """Yield each piece with its sentences."""
    for batch in batches(pieces, _BATCH_CHARACTERS):
        with nlp.memory_zone():  # or the vocabulary would keep every word that it meets
            docs = nlp.pipe([_input(nlp, piece) for piece in batch], batch_size=len(batch))
            parsed = [
                (piece, _sentences(doc, piece)) for piece, doc in zip(batch, docs, strict=True)
            ]
        yield from parsed


def documents_of(parsed: Iterable[Parsed], titled: bool) -> Iterator[Document]:
    """Join the pieces of each document."""
    number = 0

    def document_number(item: Parsed) -> int:
        nonlocal number
        number += item[0].offset == 0
        return number

    for _, group in groupby(parsed, document_number):
        first, sentences = next(group)
        rest = chain.from_iterable(later for _, later in group)  # noqa: B031
        yield Document(first.id, chain(sentences, rest), str(first.id) if titled else "")


def _input(nlp: "Language", piece: Piece) -> "str | Doc":
    from spacy.tokens import Doc

    if piece.given is None:
        return piece.text
    words = piece.given.words
    return Doc(
        nlp.vocab,
        words=[word.form for word in words],
        spaces=[word.space_after for word in words],
        sent_starts=[i == 0 for i in range(len(words))],
    )


def _sentences(doc: "Doc", piece: Piece) -> list[Sentence]:
    sentences = sentences_of(doc, piece.offset)
    if piece.given and len(sentences) == 1 and len(doc) == len(piece.given.words):
        sentences[0].comments = piece.given.comments
        sentences[0].misc = [word.misc for word in piece.given.words]
    return sentences
