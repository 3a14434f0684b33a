"""Read text files, or stdin as `-`, in the encodings that Chinese is saved in.

Every reader drops a byte order mark and turns each line ending into `\\n`.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from zh_pipeline.errors import InputError

STDIN = "-"
MAX_LINE_CHARACTERS = 50_000_000

_BLOCK_BYTES = 1 << 16
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "big5hkscs", "gb18030")
# A few characters can be valid in both Big5 and GBK: the better reading must be clearly better.
_MIN_CONFIDENCE = 0.02
_MIN_LEAD = 3
_LONG_ASCII_RUN = re.compile(rb"([\t-~]{8})(?:[\t-~]{2})+")  # in pairs, for UTF-16
_SUPERSETS = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}


def source_name(path: str | Path) -> str:
    """Name a file as messages and ids should, even if the name is not valid Unicode."""
    return "stdin" if str(path) == STDIN else os.fsencode(path).decode("utf-8", "replace")


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """Return a whole file."""
    return "".join(read_blocks(path, encoding))


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Yield a file's lines, without their endings."""
    parts: list[str] = []
    for block in read_blocks(path, encoding):
        *lines, rest = block.split("\n")
        if lines:
            lines[0], parts = "".join([*parts, lines[0]]), []
            yield from lines
        parts.append(rest)
        if sum(map(len, parts)) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{source_name(path)}: a line is longer than {MAX_LINE_CHARACTERS:,} characters"
            )
    if last := "".join(parts):
        yield last


def read_blocks(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Yield a file in pieces of bounded size that end anywhere."""
    name = source_name(path)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, at_start = 1, True
    try:
        with _open(path) as stream:
            for text in _decode(stream, name, encoding):
                block = newlines.decode(text.removeprefix("\ufeff") if at_start else text)
                if "\0" in block:
                    raise InputError(f"{name}: this is a binary file, not text")
                line, at_start = line + block.count("\n"), False
                yield block
            yield newlines.decode("", final=True)
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{name}:{line}: not valid {error.encoding}; the file is damaged, "
            "or needs another --encoding"
        ) from error
    except UnicodeError as error:
        raise InputError(f"{name}: {error}") from error


def _open(path: str | Path) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if str(path) == STDIN else open(path, "rb")


def _decode(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    decoder = _decoder(encoding) if encoding else None
    while data := stream.read(_BLOCK_BYTES):
        if decoder is None and (not data.isascii() or b"\0" in data):  # ASCII proves nothing
            data += stream.read(_BLOCK_BYTES)
            decoder = _decoder(_detect(data, name))
        yield decoder.decode(data) if decoder else data.decode("ascii")
    if decoder:
        yield decoder.decode(b"", final=True)


def _detect(sample: bytes, name: str) -> str:
    import chardet

    cut_short = len(sample) == 2 * _BLOCK_BYTES
    sample = _LONG_ASCII_RUN.sub(rb"\1", sample)  # it would dilute the confidence
    best, *others = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=len(sample) - 4 * cut_short,  # at this limit, half a character is forgiven
        include_encodings=_DETECTED,
        no_match_encoding=None,
        compat_names=False,
    )
    if best["encoding"] is None and best["confidence"]:
        kind = best["mime_type"]
        raise InputError(f"{name}: this is a binary file ({kind}), not text")
    rival = others[0]["confidence"] if others else 0
    if best["encoding"] is None or best["confidence"] < max(_MIN_CONFIDENCE, _MIN_LEAD * rival):
        raise InputError(
            f"{name}: cannot tell the encoding; if this is undamaged text, "
            "name it with --encoding (such as utf-8, big5, gb18030 or utf-16-le)"
        )
    return "cp950" if best["encoding"] == "big5hkscs" else best["encoding"]


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs such as base64, which are not for text
        codec = codecs.lookup(encoding).name
    except LookupError as error:
        raise InputError(
            f"unknown encoding {encoding!r}; try utf-8, utf-16, big5 or gb18030"
        ) from error
    codec = _SUPERSETS.get(codec, codec)
    return codecs.getincrementaldecoder(codec)(
        "zh_pipeline.hkscs" if codec == "cp950" else "strict"
    )


def _hong_kong_character(error: UnicodeError) -> tuple[str, int]:
    """Python has Windows's Big5 and Hong Kong's as two codecs, and files mix them."""
    assert isinstance(error, UnicodeDecodeError)
    try:
        return error.object[error.start : error.start + 2].decode("big5hkscs"), error.start + 2
    except UnicodeDecodeError:
        raise error from None


codecs.register_error("zh_pipeline.hkscs", _hong_kong_character)
