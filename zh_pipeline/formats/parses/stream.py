"""Run a pipeline over pieces of any number, in flat memory."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import TYPE_CHECKING

from zh_pipeline.formats.parses.inputs import Piece
from zh_pipeline.formats.parses.sentences import Document, Sentence, sentences_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH_CHARACTERS = 15_000
_BATCH_PIECES = 1_000


def parse_pieces(
    nlp: "Language",
    pieces: Iterable[Piece],
    titled: bool = False,
    advance: Callable[[int], None] = lambda characters: None,
) -> Iterator[Document]:
    """Yield each document, whose sentences are parsed as they are asked for."""
    number = 0

    def document_number(parsed: tuple[Piece, list[Sentence]]) -> int:
        nonlocal number
        number += parsed[0].offset == 0
        return number

    for _, group in groupby(_parse(nlp, pieces, advance), document_number):
        first, sentences = next(group)
        rest = chain.from_iterable(later for _, later in group)  # noqa: B031
        title = str(first.document_id) if titled else ""
        yield Document(first.document_id, chain(sentences, rest), title)


def _parse(
    nlp: "Language", pieces: Iterable[Piece], advance: Callable[[int], None]
) -> Iterator[tuple[Piece, list[Sentence]]]:
    for batch in _batches(pieces):
        with nlp.memory_zone():  # or the vocabulary would keep every word that it meets
            docs = nlp.pipe([_input(nlp, piece) for piece in batch], batch_size=len(batch))
            parsed = [
                (piece, _sentences(doc, piece)) for piece, doc in zip(batch, docs, strict=True)
            ]
        advance(sum(len(piece.text) for piece in batch))
        yield from parsed


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch, characters = [], 0
    for piece in pieces:
        batch.append(piece)
        characters += len(piece.text)
        if characters >= _BATCH_CHARACTERS or len(batch) == _BATCH_PIECES:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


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
