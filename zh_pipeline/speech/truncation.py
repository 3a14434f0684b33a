"""Notice the truncated files whose length FFmpeg quietly works out from what is left."""

import os
import re
import struct
from pathlib import Path
from typing import BinaryIO

_UNKNOWN_SIZE = 0x7FFF0000  # a recorder that cannot seek back writes this much or more
_SLACK_BYTES = 4096
_XING = re.compile(rb"(?:Xing|Info)\0\0\0[\x03\x07\x0b\x0f]....(....)", re.DOTALL)
_LONGEST_OGG_PAGE = 65_307


def lacks_its_end(path: Path) -> bool:
    """Say whether a WAV, AVI, MP3 or Ogg file holds fewer bytes than it says."""
    with path.open("rb") as file:
        head, size = file.read(12).ljust(12), os.fstat(file.fileno()).st_size
        if head.startswith(b"RIFF"):
            return size + _SLACK_BYTES < int.from_bytes(head[4:8], "little") < _UNKNOWN_SIZE
        if head.startswith(b"OggS"):
            return _last_page_is_cut(file, size)
        tags = 0
        if head.startswith(b"ID3"):
            tags = 10 + sum(byte << 7 * place for place, byte in enumerate(head[9:5:-1]))
        file.seek(tags)
        header = _XING.search(file.read(64))
        return bool(header and struct.unpack(">I", header[1])[0] > size + _SLACK_BYTES)


def _last_page_is_cut(file: BinaryIO, size: int) -> bool:
    file.seek(max(size - _LONGEST_OGG_PAGE, 0))
    page = b"OggS\0" + file.read().rpartition(b"OggS\0")[2]
    if len(page) < 27:
        return True
    header = 27 + page[26]
    return len(page) < header + sum(page[27:header])
