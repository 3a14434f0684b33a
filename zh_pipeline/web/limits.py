"""How much one request may ask for. The commands take larger inputs."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from zh_pipeline.errors import InputError

JSON_BYTES = 8_000_000  # room for the most characters, each written as \uXXXX
UPLOAD_BYTES = 20_000_000
CHARACTERS = 1_000_000
RECORDS = 20_000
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
        check_characters(characters := characters + record.size)
        if len(kept) > RECORDS:
            raise InputError(f"a request may hold {RECORDS:,} rows; the command takes more")
    return kept


def check_characters(count: int) -> None:
    """Refuse more text than a request may hold."""
    if count > CHARACTERS:
        raise InputError(f"a request may hold {CHARACTERS:,} characters; the command takes more")
