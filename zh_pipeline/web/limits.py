"""How much one request may ask for. The commands take larger inputs."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from zh_pipeline.errors import InputError

JSON_BYTES = 8_000_000  # room for the most characters, each written as \uXXXX
UPLOAD_BYTES = 20_000_000
CHARACTERS = 1_000_000
RECORDS = 20_000
SENTENCES = 100_000  # to summarize, which takes memory by the sentence
REQUESTS_AT_ONCE = 32


class _Sized(Protocol):
    @property
    def size(self) -> int: ...


_Record = TypeVar("_Record", bound=_Sized)


def within_limits(records: Iterable[_Record]) -> list[_Record]:
    """Read all of a request's records before any slow work, and stop once they are too much."""
    kept, characters = [], 0
    for record in records:
        kept.append(record)
        check(characters := characters + record.size, CHARACTERS, "characters")
        check(len(kept), RECORDS, "rows")
    return kept


def check(count: int, limit: int, unit: str) -> None:
    """Refuse more than a request may hold."""
    if count > limit:
        raise InputError(f"a request may hold {limit:,} {unit}; the command takes more")
