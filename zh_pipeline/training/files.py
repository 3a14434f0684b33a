"""Read a corpus file, which may be compressed with xz."""

import lzma
from pathlib import Path


def read_unpacked(path: Path) -> bytes:
    """Give a file's content, decompressed if its name ends in `.xz`."""
    data = path.read_bytes()
    return lzma.decompress(data) if path.suffix == ".xz" else data
