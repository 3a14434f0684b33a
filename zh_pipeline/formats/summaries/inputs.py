"""Read the documents to summarize: text files, or JSONL rows of text or sentences."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import LOOKS_LIKE_JSONL, Row, read_rows
from zh_pipeline.formats.text import read_blocks, source_name
from zh_pipeline.salience.passages import Bounds, unit_bounds, unit_texts

MAX_CHARACTERS = 10_000_000


class Source(NamedTuple):
    """One document's sentences, and their offsets if they were cut from a text."""

    id: Any
    sentences: list[str]
    bounds: list[Bounds] | None = None

    def written(self, index: int) -> str:
        """Give a sentence as it was given, or without the whitespace that followed it."""
        return self.sentences[index] if self.bounds is None else self.sentences[index].rstrip()


def check_length(characters: int, place: str) -> None:
    """Refuse a document that is too long."""
    if characters > MAX_CHARACTERS:
        raise InputError(f"{place}: more than {MAX_CHARACTERS:,} characters; summarize it in parts")


def source_of_text(source_id: Any, text: str) -> Source:
    """Cut a text into sentences."""
    bounds = unit_bounds(text)
    return Source(source_id, unit_texts(text, bounds), bounds)


def source_of_row(row: Row) -> Source:
    """Take a row's `sentences` as they are, or else cut its `text`."""
    given = row.fields.get("sentences")
    if given is None or (not given and "text" in row.fields):
        check_length(len(row.text("text")), row.place)
        return source_of_text(row.id, row.text("text"))
    if not isinstance(given, list) or not all(isinstance(sentence, str) for sentence in given):
        raise InputError(f'{row.place}: "sentences" must be a list of strings')
    check_length(sum(map(len, given)), row.place)
    return Source(row.id, given)


def read_sources(path: Path, input_format: str | None, encoding: str | None) -> Iterator[Source]:
    """Read a file as jsonl or text; `None` is text that is checked not to be JSONL."""
    if input_format == "jsonl":
        yield from map(source_of_row, read_rows(path, encoding))
        return
    name, blocks, length = source_name(path), [], 0
    for block in read_blocks(path, encoding):
        blocks.append(block)
        check_length(length := length + len(block), name)
    text = "".join(blocks)
    if input_format is None and LOOKS_LIKE_JSONL.match(text):
        raise InputError(
            f"{name}: this looks like jsonl; pass --input-format jsonl, "
            "or --input-format text to summarize it as it stands"
        )
    yield source_of_text(name, text)
