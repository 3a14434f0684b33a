"""Cut a stream of records into tasks, and gather what comes back."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.formats.batches import Record, batches, opens_document
from zh_pipeline.runs.job import Job, Mapper, Outcome, Rejected, Task, Write
from zh_pipeline.runs.shards import ShardFolder, digest_of

BATCH_CHARACTERS = 60_000
SHARD_CHARACTERS = 250_000
MOST_REJECTS_IN_A_SHARD = 100_000

_LONGEST_SHARD = 8  # times the usual, before a document is continued in the next
_ENOUGH_TO_JUDGE = 20
_LEAST_RECORD = 10  # characters that even an empty record counts for

Advance = Callable[[int], None]


def results_in_order(
    job: Job, records: Iterable[Record], mapper: Mapper | None, advance: Advance
) -> Iterator[Any]:
    """Yield what the work gives, up to the first bad record. With no `mapper`, work here."""
    tasks = (Task([batch]) for batch in batches(records, BATCH_CHARACTERS))
    if mapper is None:
        work = None
        for task in tasks:
            work = work or job.start()  # so a bad file fails before a model loads
            yield from work(task.batches[0])
            advance(task.size)
        return
    for outcome in mapper(job.results, tasks):
        yield from outcome.results
        _settle(outcome, advance)


class ShardedRun:
    """Writes a shard for each stretch of input. Give `reject` to the readers."""

    def __init__(self) -> None:
        self._unread: list[Rejected] = []

    def reject(self, error: InputError, place: str, record_id: Any) -> None:
        """Note a record that could not be read."""
        if len(self._unread) >= MOST_REJECTS_IN_A_SHARD:
            first = self._unread[0]
            raise InputError(f"hardly any record can be read; {first.place}: {first.reason}")
        self._unread.append(Rejected.of(error, place, record_id))

    def write(
        self,
        job: Job,
        records: Iterable[Record],
        write: Write,
        folder: ShardFolder,
        mapper: Mapper | None,
        advance: Advance,
    ) -> int:
        """Write the shards that the folder lacks, and count the rejected records of all."""
        under_way: deque[tuple[int, str, list[Rejected], int]] = deque()
        count = 0

        def tasks_to_do() -> Iterator[Task]:
            nonlocal count
            for count, task in enumerate(_shard_tasks(records), 1):
                unread, self._unread = self._unread, []
                digest = digest_of(task, unread)
                if not folder.is_done(count - 1, digest):
                    under_way.append((count - 1, digest, unread, sum(map(len, task.batches))))
                    yield task

        for outcome in (mapper or map)(partial(job.shard, write), tasks_to_do()):
            _settle(outcome, advance)
            number, digest, unread, given = under_way.popleft()
            if number == 0 and len(outcome.rejected) == given:
                _stop_if_alike(unread + outcome.rejected)
            folder.add(number, digest, outcome.results[0], unread + outcome.rejected)
        return folder.finish(count)


def _shard_tasks(records: Iterable[Record]) -> Iterator[Task]:
    """There is always one, if only to carry what could not be read."""
    task, size = Task([]), 0
    for batch in batches(records, BATCH_CHARACTERS):
        if size >= SHARD_CHARACTERS * (1 if opens_document(batch[0]) else _LONGEST_SHARD):
            yield task
            task, size = Task([]), 0
        task.batches.append(batch)
        size += sum(max(record.size, _LEAST_RECORD) for record in batch)
    yield task


def _stop_if_alike(rejected: list[Rejected]) -> None:
    """When a run opens with nothing but one fault, the fault is more likely in an option."""
    if len(rejected) >= _ENOUGH_TO_JUDGE and len({record.reason for record in rejected}) == 1:
        raise InputError(f"every record fails alike; {rejected[0].place}: {rejected[0].reason}")


def _settle(outcome: Outcome, advance: Advance) -> None:
    sys.stderr.write(outcome.messages)
    if outcome.error:
        raise outcome.error
    advance(outcome.size)
