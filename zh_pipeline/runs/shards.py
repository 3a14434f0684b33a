"""A folder of output shards, and the receipts by which a run resumes in it.

A shard's receipt is written after the shard, in order, and holds a digest of the records that
went in. A resumed run reads its input again, so it notices any change before it adds anything.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.output import open_binary_output, open_output
from zh_pipeline.runs.job import Rejected, Task

FORMAT_VERSION = 1
REJECTS = "rejects.jsonl"
FINISHED = "_SUCCESS"

_STATE = ".run"
_SHARD = re.compile(r"part-([0-9]{6,})\.[a-z]+")
_ANOTHER = "name another folder with --shards, or delete this one"


def digest_of(task: Task, unread: list[Rejected]) -> str:
    """Identify the input of a shard: its records, and those that could not be read."""
    return hashlib.sha256(repr((task.batches, unread)).encode(errors="surrogatepass")).hexdigest()


class ShardFolder:
    """Use it inside `opened`."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder, self._suffix, self._state = folder, suffix, folder / _STATE

    @contextmanager
    def opened(self, settings: dict[str, str]) -> Iterator["ShardFolder"]:
        """Make the folder, or check that it holds a run with these settings, and lock it."""
        if self._folder.exists() and not self._state.is_dir() and any(self._folder.iterdir()):
            raise InputError(f"{self._folder}: this folder holds other files; name a new one")
        self._state.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._state / "lock").acquire(blocking=False)
        except Timeout as error:
            raise InputError(f"{self._folder}: another run is writing here") from error
        with lock:
            self._hold_to({"receipts": str(FORMAT_VERSION), "format": self._suffix, **settings})
            self._clear_unfinished()
            try:
                yield self
            finally:
                self._write_rejects()

    def is_done(self, number: int, digest: str) -> bool:
        """Say whether a shard is complete. Refuse to go on if it came from other input."""
        if not (receipt := self._read(self._receipt(number))):
            return False
        if receipt["input"] != digest:
            raise self._other_input(number)
        path = self._shard(number)
        return path.is_file() and path.stat().st_size == receipt["bytes"]

    def add(self, number: int, digest: str, data: bytes, rejected: list[Rejected]) -> None:
        """Write a shard, then its receipt."""
        (self._folder / FINISHED).unlink(missing_ok=True)
        with open_binary_output(self._shard(number)) as stream:
            stream.write(data)
        rows = [record._asdict() for record in rejected]
        self._write(self._receipt(number), {"input": digest, "bytes": len(data), "rejected": rows})

    def finish(self, count: int) -> int:
        """Mark the run as complete with `count` shards, and count the rejected records."""
        if self._receipt(count).exists():
            raise self._other_input(count)
        rejected = self._write_rejects()
        (self._folder / FINISHED).touch()
        return rejected

    def _hold_to(self, settings: dict[str, str]) -> None:
        path = self._state / "settings.json"
        if not self._receipt(0).exists():
            self._write(path, settings)
        before = self._read(path)
        names = {name for name in {*before, *settings} if before.get(name) != settings.get(name)}
        if names:
            listed = ", ".join(sorted({name.rpartition(" ")[2] for name in names}))
            raise InputError(f"{self._folder}: its run had other settings ({listed}); {_ANOTHER}")

    def _clear_unfinished(self) -> None:
        """Remove what a killed run left with no receipt."""
        for draft in self._folder.rglob(".zh-pipeline-*.part"):
            draft.unlink()
        for path in self._folder.iterdir():
            if (name := _SHARD.fullmatch(path.name)) and not self._receipt(int(name[1])).exists():
                path.unlink()

    def _write_rejects(self) -> int:
        count = number = 0
        with open_output(self._folder / REJECTS) as stream:
            while receipt := self._read(self._receipt(number)):
                stream.writelines(map(dump_row, receipt["rejected"]))
                count, number = count + len(receipt["rejected"]), number + 1
        return count

    def _other_input(self, number: int) -> InputError:
        return InputError(f"{self._shard(number)}: this came from other input; {_ANOTHER}")

    def _shard(self, number: int) -> Path:
        return self._folder / f"part-{number:06}.{self._suffix}"

    def _receipt(self, number: int) -> Path:
        return self._state / f"{number:06}.json"

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            return json.loads(path.read_bytes()) if path.exists() else {}
        except ValueError as error:
            raise InputError(f"{path}: this record of the run is damaged; {_ANOTHER}") from error

    def _write(self, path: Path, content: dict[str, Any]) -> None:
        with open_output(path) as stream:
            json.dump(content, stream, indent=1)
