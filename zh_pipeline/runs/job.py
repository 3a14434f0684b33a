"""What a worker does with a batch or a shard, in whichever process it runs."""

import io
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

import zh_pipeline
from zh_pipeline.errors import InputError
from zh_pipeline.formats.batches import Record
from zh_pipeline.formats.output import encoded

Work = Callable[[list[Any]], Iterable[Any]]
"""Turns records into results. An `InputError` means that one of the records is bad."""
Write = Callable[[Iterable[Any]], Iterable[str | bytes]]

_NO_FAULT_OF_A_RECORD = (OSError, MemoryError, ImportError)


class Rejected(NamedTuple):
    """A bad record."""

    id: Any
    place: str
    reason: str

    @classmethod
    def of(cls, error: Exception, place: str, record_id: Any) -> "Rejected":
        """Take the reason from an error."""
        reason = str(error) if isinstance(error, InputError) else repr(error)
        return cls(record_id, place, reason.removeprefix(f"{place}: "))


class Task(NamedTuple):
    """Batches for one worker. They are the batches of a plain run, so that results agree."""

    batches: list[list[Record]]

    @property
    def size(self) -> int:
        """Its length in characters."""
        return sum(record.size for batch in self.batches for record in batch)

    @property
    def span(self) -> str:
        """Names it in a message."""
        places = [record.place for batch in self.batches for record in batch] or ["no input"]
        return " to ".join(dict.fromkeys([places[0], places[-1]]))


@dataclass
class Outcome:
    """What a worker sends back."""

    size: int
    results: list[Any] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    messages: str = ""
    """What the work wrote to stderr."""
    error: InputError | OSError | None = None


Mapper = Callable[[Callable[[Task], Outcome], Iterable[Task]], Iterable[Outcome]]
"""Is to tasks what `map` is: lazy, in order, and with one outcome for each."""


@dataclass(frozen=True)
class Job:
    """`start` loads the models, once in each process, and returns the work."""

    start: partial[Work] = field(compare=False)
    version: str = zh_pipeline.__version__
    token: str = field(default_factory=secrets.token_hex)

    def results(self, task: Task) -> Outcome:
        """Give the results up to the first bad record."""
        outcome = Outcome(task.size)
        results = (result for batch in task.batches for result in _started(self)(batch))
        return _collected(results, outcome)

    def shard(self, write: Write, task: Task) -> Outcome:
        """Give the bytes of a whole file as the only result, and reject the bad records."""
        outcome = Outcome(task.size)

        def data() -> Iterator[bytes]:
            results = (r for batch in task.batches for r in _sifted(_started(self), batch, outcome))
            yield b"".join(encoded(write(results)))

        return _collected(data(), outcome)


@lru_cache(maxsize=1)
def _started(job: Job) -> Work:
    if job.version != zh_pipeline.__version__:
        raise InputError(f"a worker has version {zh_pipeline.__version__}, not {job.version}")
    return job.start()


def _collected(results: Iterable[Any], outcome: Outcome) -> Outcome:
    with redirect_stderr(io.StringIO()) as messages:
        try:
            outcome.results.extend(results)
        except (InputError, OSError) as error:
            outcome.error = error
    outcome.messages += messages.getvalue()
    return outcome


def _sifted(work: Work, batch: list[Record], outcome: Outcome) -> list[Any]:
    """Work on a batch, or if that fails, on each of its records alone."""
    results = _attempt(work, batch, outcome)
    if results is None:
        results = [r for record in batch for r in _attempt(work, [record], outcome) or ()]
    return results


def _attempt(work: Work, records: list[Record], outcome: Outcome) -> list[Any] | None:
    try:
        with redirect_stderr(io.StringIO()) as messages:
            results = list(work(records))
    except _NO_FAULT_OF_A_RECORD:
        raise
    except Exception as error:
        if len(records) > 1:
            return None
        outcome.rejected.append(Rejected.of(error, records[0].place, records[0].id))
        return []
    outcome.messages += messages.getvalue()
    return results
