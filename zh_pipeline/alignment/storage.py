"""Lexicons and link networks on disk: msgpack with a kind and a format version."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import srsly

from zh_pipeline.errors import InputError

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parents[1] / "models" / "alignment"


def dump(kind: str, content: dict[str, Any]) -> bytes:
    """Serialize strings, numbers and arrays."""
    return srsly.msgpack_dumps({"kind": kind, "format": FORMAT_VERSION, **content})


@contextmanager
def parsed(kind: str, data: bytes, name: object) -> Iterator[dict[str, Any]]:
    """Give what `dump` wrote, and turn a failure to make sense of it into one message."""
    try:
        content = srsly.msgpack_loads(data)
        if content["kind"] != kind:
            raise ValueError(kind)
        if (version := content["format"]) != FORMAT_VERSION:
            raise InputError(f"{name}: format {version}, but this version reads {FORMAT_VERSION}")
        yield content
    except InputError:
        raise
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{name}: not a {kind} file, or a damaged one") from error


def read(path: Path) -> bytes:
    """Return a file's bytes."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
