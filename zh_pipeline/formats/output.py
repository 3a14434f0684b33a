"""Write results to stdout, or to a file that changes only once they are complete."""

import bz2
import gzip
import io
import lzma
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from zh_pipeline.errors import InputError

STDOUT = "-"


class _BorrowingWrapper(io.TextIOWrapper):
    def close(self) -> None:
        """Leave the stream underneath to its owner: it may be stdout."""


def is_stdout(path: str | Path | None) -> bool:
    """Say whether `path` stands for standard output."""
    return path is None or str(path) in (STDOUT, "/dev/stdout")


def encoded(parts: Iterable[str | bytes]) -> Iterator[bytes]:
    """Turn what a writer yields into the bytes of its file."""
    return (part.encode() if isinstance(part, str) else part for part in parts)


def write_output(path: str | Path | None, parts: Iterable[str | bytes]) -> None:
    """Write what a writer yields to what `open_binary_output` opens."""
    with open_binary_output(path) as stream:
        on_screen = stream.isatty()
        for data in encoded(parts):
            stream.write(data)
            if on_screen:
                stream.flush()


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
    to directly. A file whose name ends in `.gz`, `.xz` or `.bz2` is compressed.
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
                with _compressing(stream, Path(path).suffix.lower()) as packed:
                    yield packed
            draft.replace(target)
        finally:
            if os.path.exists(draft):
                draft.unlink()


def _compressing(stream: BinaryIO, suffix: str) -> AbstractContextManager[Any]:
    if suffix == ".gz":
        return gzip.GzipFile("", "wb", 6, stream, mtime=0)
    if suffix in (".xz", ".bz2"):
        return (lzma if suffix == ".xz" else bz2).open(stream, "wb")
    return nullcontext(stream)


def _create(path: Path, mode: str, name: str | Path) -> BinaryIO:
    try:
        return open(path, mode)  # type: ignore[return-value]
    except OSError as error:
        raise InputError(f"{name}: cannot write: {error.strerror}") from error
