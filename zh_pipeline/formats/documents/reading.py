"""The settings that every reader shares."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import Reject, stop

MAX_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class Reading:
    """How to read files, and whom to tell of their faults."""

    kind: str | None = None
    """By default each file's suffix says."""
    encoding: str | None = None
    column: str | None = None
    """The table column, by name or by number from 1, or the JSONL field, that holds the text."""
    max_characters: int = MAX_CHARACTERS
    """Of a document that is held whole."""
    warn: Callable[[str], None] = warnings.warn
    reject: Reject = stop

    @contextmanager
    def record(self, place: str, record_id: Any = None) -> Iterator[None]:
        """Hand an `InputError` in this block to `reject`."""
        try:
            yield
        except InputError as error:
            self.reject(error, place, record_id)
