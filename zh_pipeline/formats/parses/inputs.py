"""Read what there is to parse, in pieces of bounded size."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from zh_pipeline.formats.chunks import read_chunks, split_chunks
from zh_pipeline.formats.conllu import SENT_ID, ConlluSentence, read_conllu_sentences
from zh_pipeline.formats.documents.kinds import PARSE_KINDS, check_is_prose, kind_of
from zh_pipeline.formats.documents.reader import read_documents
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.formats.jsonl import Row


class Piece(NamedTuple):
    """Part of a document: raw text, or a sentence whose words are given."""

    id: Any
    place: str
    offset: int  # 0 opens a new document
    text: str
    given: ConlluSentence | None = None

    @property
    def size(self) -> int:
        """Its length in characters."""
        return len(self.text)


def text_pieces(document_id: Any, text: str) -> Iterator[Piece]:
    """Cut one document that is already in memory."""
    return _numbered(document_id, str(document_id), split_chunks([text]))


def row_pieces(row: Row) -> Iterator[Piece]:
    """Cut the `text` of a row."""
    return _numbered(row.id, row.place, split_chunks([row.text("text")]))


def read_pieces(file: File, reading: Reading) -> Iterator[Piece]:
    """Read any document, or CoNLL-U. Plain text is streamed, so its length has no limit."""
    name = source_name(file)
    with reading.record(name):
        kind = kind_of(file, reading.kind, PARSE_KINDS)
        if kind == "conllu":
            for index, sentence in enumerate(read_conllu_sentences(file, reading.encoding)):
                ids = (match[1] for match in map(SENT_ID.fullmatch, sentence.comments) if match)
                text = "".join(word.form for word in sentence.words)
                yield Piece(next(ids, index), sentence.words[0].place, 0, text, sentence)
        elif kind in (None, "text"):
            for piece in _numbered(name, name, read_chunks(file, reading.encoding)):
                if not reading.kind and piece.offset == 0:
                    check_is_prose(piece.text, name, PARSE_KINDS)
                yield piece
        else:
            for row in read_documents(file, reading):
                with reading.record(row.place, row.id):
                    yield from row_pieces(row)


def _numbered(document_id: Any, place: str, chunks: Iterable[str]) -> Iterator[Piece]:
    offset = 0
    for chunk in chunks:
        yield Piece(document_id, place, offset, chunk)
        offset += len(chunk)
    if not offset:
        yield Piece(document_id, place, 0, "")
