"""Read what there is to parse, in pieces of bounded size."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.chunks import read_chunks, split_chunks
from zh_pipeline.formats.conllu import SENT_ID, ConlluSentence, read_conllu_sentences
from zh_pipeline.formats.jsonl import LOOKS_LIKE_JSONL, read_rows
from zh_pipeline.formats.text import source_name

_LOOKS_LIKE = {
    "jsonl": LOOKS_LIKE_JSONL,
    "conllu": re.compile(r"\s*(?:#.*\n)*1(?:-\d)?(?:\t[^\t\n]+){9}$", re.MULTILINE),
}


class Piece(NamedTuple):
    """Part of a document: raw text, or a sentence whose words are given."""

    document_id: Any
    offset: int  # 0 opens a new document
    text: str
    given: ConlluSentence | None = None


def text_pieces(document_id: Any, text: str) -> Iterator[Piece]:
    """Cut one document that is already in memory."""
    return _numbered(document_id, split_chunks([text]))


def read_pieces(path: Path, input_format: str | None, encoding: str | None) -> Iterator[Piece]:
    """Read a file as text, jsonl or conllu; `None` is text that is checked to be no other."""
    if input_format == "jsonl":
        for row in read_rows(path, encoding):
            yield from text_pieces(row.id, row.text("text"))
    elif input_format == "conllu":
        for index, sentence in enumerate(read_conllu_sentences(path, encoding)):
            ids = (match[1] for match in map(SENT_ID.fullmatch, sentence.comments) if match)
            text = "".join(word.form for word in sentence.words)
            yield Piece(next(ids, index), 0, text, sentence)
    else:
        for piece in _numbered(source_name(path), read_chunks(path, encoding)):
            if input_format is None and piece.offset == 0:
                _refuse_other_formats(piece)
            yield piece


def _numbered(document_id: Any, chunks: Iterable[str]) -> Iterator[Piece]:
    offset = 0
    for chunk in chunks:
        yield Piece(document_id, offset, chunk)
        offset += len(chunk)
    if not offset:
        yield Piece(document_id, 0, "")


def _refuse_other_formats(piece: Piece) -> None:
    for name, opening in _LOOKS_LIKE.items():
        if opening.match(piece.text):
            raise InputError(
                f"{piece.document_id}: this looks like {name}; "
                f"pass --input-format {name}, or --input-format text to parse it as it stands"
            )
