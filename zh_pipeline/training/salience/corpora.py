"""Read folders of text, and documents with their summaries."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import Row, is_jsonl, read_rows
from zh_pipeline.formats.summaries.inputs import source_of_row, source_of_text
from zh_pipeline.formats.text import read_text

GENRES = {
    "releases": "tw_president_releases",
    "speeches": "tw_president_speeches",
    "city news": "tw_city_news",
    "constitutional": "tw_constitutional",
}
_PIECE = 5_000  # characters; a book or a day's transcript counts as several documents


class Summarized(NamedTuple):
    """Sentences and their summaries, with a 0 or 1 for each sentence if people marked them."""

    sentences: list[str]
    references: list[str]
    labels: list[int] | None = None


def texts_in(source: Path) -> Iterator[str]:
    """Read each .txt or .md file, and each row of each .jsonl or .jsonl.xz file, at any depth."""
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        if is_jsonl(path.name.removesuffix(".xz")):
            yield from (row.text("text") for row in read_rows(path))
        elif path.suffix.lower() in (".txt", ".md") and path.stem not in ("README", "SOURCE"):
            yield read_text(path)


def sample_texts(source: Path, characters: int) -> list[str]:
    """Draw documents at random until they hold `characters`, or there are no more."""
    pieces = [t[at : at + _PIECE] for t in texts_in(source) for at in range(0, len(t), _PIECE)]
    random.Random(0).shuffle(pieces)
    sample = []
    while pieces and characters > 0:
        sample.append(pieces.pop())
        characters -= len(sample[-1])
    return sample


def references_of(row: Row) -> list[str]:
    """Give a row's `summaries` (a list) or `summary`."""
    given = row.text_or_list("summary" if "summary" in row.fields else "summaries")
    references = [given] if isinstance(given, str) else given
    if not any(map(str.strip, references)):
        raise InputError(f"{row.place}: the summary is empty")
    return references


def read_summarized(path: Path) -> list[Summarized]:
    """Read rows of `text` or `sentences`, with their summaries."""
    documents = []
    for row in read_rows(path):
        references, sentences = references_of(row), source_of_row(row).sentences
        documents.append(Summarized(sentences, references, row.fields.get("labels")))
    if not documents:
        raise InputError(f"{path}: no documents")
    return documents


def read_ordinary_news(path: Path) -> list[Summarized]:
    """Put each release's lead back in front of it, and take its title as the summary."""
    return [
        Summarized(
            source_of_text(row.id, f"{row.fields['summaries'][0]}\n{row.text('text')}").sentences,
            [row.text("title")],
        )
        for row in read_rows(path)
    ]


def read_split(corpora: Path, split: str) -> dict[str, list[Summarized]]:
    """Read one split of every genre that has a training set."""
    paths = {g: corpora / "summaries" / name / f"{split}.jsonl.xz" for g, name in GENRES.items()}
    genres = {genre: read_summarized(path) for genre, path in paths.items()}
    return genres | {"ordinary news": read_ordinary_news(paths["releases"])}


def read_test_sets(corpora: Path) -> dict[str, list[Summarized]]:
    """Read every test set. The meetings have no other split, and never train a model."""
    meetings = read_summarized(corpora / "summaries" / "vcsum" / "dev.jsonl.xz")
    return read_split(corpora, "test") | {"vcsum": meetings}
