"""Read text files, or stdin as `-`, in the encodings that Chinese is saved in.

Every reader drops a byte order mark and turns each line ending into `\\n`.
"""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, open_input, source_name

MAX_LINE_CHARACTERS = 50_000_000
DAMAGE = "\udcff"
"""Stands for bytes that are not valid in the encoding. No decoded text holds it."""

_BLOCK_BYTES = 1 << 16
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "big5hkscs", "gb18030")
# A few characters can be valid in both Big5 and GBK: the better reading must be clearly better.
_MIN_CONFIDENCE = 0.02
_MIN_LEAD = 3
_LONG_ASCII_RUN = re.compile(rb"([\t-~]{8})(?:[\t-~]{2})+")  # in pairs, for UTF-16
_SUPERSETS = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}


def read_text(file: File, encoding: str | None = None, limit: int | None = None) -> str:
    """Return a whole file, or refuse it as soon as it is over `limit` characters."""
    blocks, length = [], 0
    for block in read_blocks(file, encoding):
        blocks.append(block)
        check_length(length := length + len(block), limit, source_name(file))
    return "".join(blocks)


def check_length(characters: int, limit: int | None, place: str) -> None:
    """Refuse a text that is over `limit`."""
    if limit is not None and characters > limit:
        raise too_long(place, limit)


def too_long(place: str, limit: int) -> InputError:
    """Say that a text is over `limit`."""
    return InputError(f"{place}: more than {limit:,} characters; give it in parts")


def read_lines(file: File, encoding: str | None = None, marking: bool = False) -> Iterator[str]:
    """Yield a file's lines, without their endings. `marking` is that of `read_blocks`."""
    parts: list[str] = []
    for block in read_blocks(file, encoding, marking):
        *lines, rest = block.split("\n")
        if lines:
            lines[0], parts = "".join([*parts, lines[0]]), []
            yield from lines
        parts.append(rest)
        if sum(map(len, parts)) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{source_name(file)}: a line is longer than {MAX_LINE_CHARACTERS:,} characters"
            )
    if last := "".join(parts):
        yield last


def read_blocks(file: File, encoding: str | None = None, marking: bool = False) -> Iterator[str]:
    """Yield a file in pieces of bounded size that end anywhere.

    Bytes that are not valid are refused. With `marking` they become `DAMAGE`, so that the caller
    can refuse one line and go on.
    """
    name = source_name(file)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, at_start = 1, True
    try:
        with open_input(file) as stream:
            for text in _decode(stream, name, encoding):
                block = newlines.decode(text.removeprefix("\ufeff") if at_start else text)
                if "\0" in block and (at_start or not marking):
                    line += block.count("\n", 0, block.index("\0"))
                    raise InputError(
                        f"{name}:{line}: a NUL character: this is a binary file, not text"
                    )
                if not marking and (position := block.find(DAMAGE)) >= 0:
                    line += block.count("\n", 0, position)
                    raise damage_error(f"{name}:{line}")
                line, at_start = line + block.count("\n"), False
                yield block
            yield newlines.decode("", final=True)
    except UnicodeError as error:
        raise InputError(f"{name}: {error}") from error


def damage_error(place: str) -> InputError:
    """Say that there is `DAMAGE` at a place."""
    return InputError(f"{place}: not valid text; the file is damaged, or needs another --encoding")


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
        raise InputError(
            f"{name}: this is a binary file ({kind}), not text; "
            "if it is a document, give it its suffix or pass --input-format"
        )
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
    errors = "zh_pipeline.hkscs" if codec == "cp950" else "zh_pipeline.damage"
    return codecs.getincrementaldecoder(codec)(errors)


def _mark_damage(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return DAMAGE, error.end


def _hong_kong_character(error: UnicodeError) -> tuple[str, int]:
    """Python has Windows's Big5 and Hong Kong's as two codecs, and files mix them."""
    assert isinstance(error, UnicodeDecodeError)
    try:
        return error.object[error.start : error.start + 2].decode("big5hkscs"), error.start + 2
    except UnicodeDecodeError:
        return _mark_damage(error)


codecs.register_error("zh_pipeline.damage", _mark_damage)
codecs.register_error("zh_pipeline.hkscs", _hong_kong_character)
