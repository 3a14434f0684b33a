"""One line of a glossary."""

from typing import NamedTuple


class Entry(NamedTuple):
    """A term and its translation, each in its commonest spelling."""

    zh: str
    other: str
    occurrences: int
    score: float
    zh_example: str
    other_example: str
