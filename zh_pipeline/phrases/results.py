"""What mining gives. It is plain data, which other processes can send back."""

from dataclasses import dataclass, field
from typing import NamedTuple

Offsets = tuple[int, int]
"""In characters. A side given as paragraphs counts as joined by newlines."""
Words = tuple[str, ...]


class WordsAndLinks(NamedTuple):
    """A phrase pair as a translation system takes it: in tokens, the other side in lower case."""

    zh: Words
    other: Words
    links: tuple[tuple[int, int], ...]


class SentenceMatch(NamedTuple):
    """Sentences that say the same: usually one on each side."""

    zh_offsets: Offsets
    other_offsets: Offsets
    score: float


class PhrasePair(NamedTuple):
    """One occurrence of two phrases that translate each other. Each text is on one line."""

    zh: str
    other: str
    score: float
    zh_sentence: str
    other_sentence: str
    zh_offsets: Offsets
    other_offsets: Offsets
    words: WordsAndLinks


@dataclass
class Mined:
    """The yield of one pair of documents, in the order of the Chinese."""

    language: str
    matches: list[SentenceMatch] = field(default_factory=list)
    pairs: list[PhrasePair] = field(default_factory=list)
    warning: str | None = None
