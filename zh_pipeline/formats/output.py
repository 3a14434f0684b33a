"""Write results to stdout, or to a file that changes only once they are complete."""

import io
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from zh_pipeline.errors import InputError

STDOUT = "-"


class _BorrowingWrapper(io.TextIOWrapper):
    def close(self) -> None:
        """Leave the stream underneath to its owner: it may be stdout."""


def is_stdout(path: str | Path | None) -> bool:
    """Say whether `path` stands for standard output."""
    return path is None or str(path) in (STDOUT, "/dev/stdout")


@contextmanager
def open_output(path: str | Path | None) -> Iterator[TextIO]:
    """Open `path` as `open_binary_output` does, for UTF-8 text with `\\n` line endings."""
    with open_binary_output(path) as binary:
        yield _BorrowingWrapper(
            binary, "utf-8", newline="\n", line_buffering=binary.isatty(), write_through=True
        )


@contextmanager
def open_binary_output(path: str | Path | None) -> Iterator[BinaryIO]:
    """Open `path`, or stdout for `None` or `-`.

    A regular file is replaced when the block ends, and left as it was if the block fails. It
    keeps its permissions, and a symbolic link to it stays one. Devices and pipes are written
    to directly.
    """
    if path is None or is_stdout(path):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif os.path.exists(path) and not os.path.isfile(path):
        with _create(Path(path), "wb", path) as stream:
            yield stream
    else:
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{path}: cannot write: the file is read-only")
        draft = target.with_name(f".zh-pipeline-{secrets.token_hex(6)}.part")
        try:
            with _create(draft, "xb", path) as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
            draft.replace(target)
        finally:
            if os.path.exists(draft):
                draft.unlink()


def _create(path: Path, mode: str, name: str | Path) -> BinaryIO:
    try:
        return open(path, mode)  # type: ignore[return-value]
    except OSError as error:
        raise InputError(f"{name}: cannot write: {error.strerror}") from error
