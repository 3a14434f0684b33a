"""Group records by their length, in a way that depends on nothing but the records."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar


class Record(Protocol):
    """One unit of input. One with an `offset` above 0 continues the document before it."""

    @property
    def id(self) -> Any:
        """What the input calls it."""

    @property
    def place(self) -> str:
        """`file:line`, to open a message with."""

    @property
    def size(self) -> int:
        """Its length in characters."""


_Record = TypeVar("_Record", bound=Record)
_MOST_RECORDS = 1_000


def opens_document(record: Record) -> bool:
    """Say whether a record is a whole document, or the first part of one."""
    return not getattr(record, "offset", 0)


def batches(records: Iterable[_Record], characters: int) -> Iterator[list[_Record]]:
    """Yield lists of about `characters`. A document that comes in parts ends its last batch."""
    batch: list[_Record] = []
    size = 0
    for record in records:
        if batch and opens_document(record) and not opens_document(batch[-1]):
            yield batch
            batch, size = [], 0
        batch.append(record)
        size += record.size
        if size >= characters or len(batch) == _MOST_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
