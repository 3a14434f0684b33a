"""Open what a user gives: a path, stdin as `-`, or an upload, compressed or not."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, BinaryIO

from zh_pipeline.errors import InputError

STDIN = "-"
MAX_FILE_BYTES = 500_000_000
"""For a format that cannot be streamed."""

_COMPRESSED_SUFFIX = re.compile(r"\.(?:gz|xz|bz2)$", re.IGNORECASE)
_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"\xfd7zXZ\0": lzma.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
}


@dataclass(frozen=True)
class Upload:
    """A file in memory. Its name gives its format and its id, and is never opened."""

    name: str
    data: bytes = field(repr=False)
    max_bytes: int = 20_000_000
    """What it may expand to, if it is compressed or an archive such as DOCX."""


File = str | Path | Upload


def is_stdin(file: File) -> bool:
    """Say whether `file` stands for standard input."""
    return not isinstance(file, Upload) and str(file) == STDIN


def source_name(file: File) -> str:
    """Name a file as messages and ids should, even if the name is not valid Unicode."""
    name = file.name if isinstance(file, Upload) else file
    return "stdin" if is_stdin(file) else os.fsencode(name).decode("utf-8", "replace")


def plain_name(file: File) -> PurePath:
    """Return the name less the suffix of its compression."""
    return PurePath(_COMPRESSED_SUFFIX.sub("", source_name(file)))


def suffix_of(file: File) -> str:
    """Return `srt` for `a.srt` or `a.SRT.gz`."""
    return plain_name(file).suffix.lower().removeprefix(".")


@contextmanager
def open_input(file: File) -> Iterator[BinaryIO]:
    """Open a file, undoing gzip, xz or bzip2. A failure to read it is an `InputError`."""
    name = source_name(file)
    try:
        with ExitStack() as stack:
            stream = _open(file, stack)
            for signature, decompress in _DECOMPRESSORS.items():
                if re.match(signature, stream.peek(10)):
                    stream = stack.enter_context(decompress(stream))
                    if isinstance(file, Upload):
                        stream = io.BytesIO(_read_at_most(stream, file.max_bytes, name))
                    break
            yield stream
    except PermissionError as error:
        raise InputError(
            f"{name}: {error.strerror}; close it in any other program, or get the right to read it"
        ) from error
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise InputError(f"{name}: the compressed data is damaged or cut short") from error
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error


def read_bytes(file: File) -> bytes:
    """Return a whole file, decompressed."""
    with open_input(file) as stream:
        return _read_at_most(stream, MAX_FILE_BYTES, source_name(file))


def _open(file: File, stack: ExitStack) -> Any:
    if isinstance(file, Upload):
        return io.BufferedReader(io.BytesIO(file.data))
    if not is_stdin(file):
        return stack.enter_context(open(file, "rb"))
    stream = io.BufferedReader(sys.stdin.buffer)  # type: ignore[type-var]
    stack.callback(stream.detach)  # or stdin would be closed with it
    return stream


def _read_at_most(stream: BinaryIO, limit: int, name: str) -> bytes:
    data = io.BytesIO()
    while block := stream.read(1 << 20):
        if data.tell() + len(block) > limit:
            raise InputError(f"{name}: holds more than {limit:,} bytes; give it in parts")
        data.write(block)
    return data.getvalue()
