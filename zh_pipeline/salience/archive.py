"""Learned numbers on disk: versioned NumPy archives, never pickle."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping

import numpy as np

from zh_pipeline.errors import InputError

FORMAT_VERSION = 1

Arrays = dict[str, np.ndarray]


def dump_arrays(arrays: Mapping[str, np.ndarray]) -> bytes:
    """Serialize named arrays."""
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, format_version=FORMAT_VERSION, **arrays)
    return buffer.getvalue()


def parse_arrays(data: bytes, name: object) -> Arrays:
    """Read what `dump_arrays` wrote. `name` says in messages where it came from."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            arrays = dict(archive)
        version = int(arrays.pop("format_version"))
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{name}: not a salience model, or a damaged one") from error
    if version != FORMAT_VERSION:
        raise InputError(f"{name}: format {version}, but this version reads {FORMAT_VERSION}")
    return arrays


def pack_words(words: Iterable[str]) -> np.ndarray:
    """Store a vocabulary as bytes, since an array of strings pads each to the longest."""
    return np.frombuffer("\0".join(words).encode(), np.uint8)


def unpack_words(packed: np.ndarray) -> list[str]:
    """Undo `pack_words`."""
    return packed.tobytes().decode().split("\0") if len(packed) else []
