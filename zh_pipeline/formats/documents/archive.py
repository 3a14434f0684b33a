"""Unpack the XML of a DOCX, ODT or XLSX file within limits, for a library to read."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, Upload, read_bytes, source_name

MAX_XML_BYTES = 100_000_000
MAX_EXPANSION = 200
"""Of more than `_LITTLE_XML` bytes. Real XML expands 10 to 50 times."""

_LITTLE_XML = 5_000_000
_ENCRYPTED = 1  # of a part's flags
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # holds an encrypted Office file, or one from before 2007
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, SyntaxError, OSError)
# What the libraries raise where a part or an attribute is not what the format says.
_MISMATCH = (AttributeError, TypeError, IndexError, NotImplementedError, RuntimeError)


def locked(name: str) -> InputError:
    """Say what to do about a password."""
    return InputError(
        f"{name}: the file is locked; open it with its password, and save a copy without one"
    )


@contextmanager
def open_archive(file: File, what: str, max_xml_bytes: int = MAX_XML_BYTES) -> Iterator[io.BytesIO]:
    """Give the archive with only its XML. A failure in the block means that it is not `what`."""
    name, data = source_name(file), read_bytes(file)
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked(name)
        raise InputError(f"{name}: this is an Office 97-2003 file; save it in today's format")
    if isinstance(file, Upload):
        max_xml_bytes = min(max_xml_bytes, file.max_bytes)
    try:
        yield _unpacked(data, max_xml_bytes, name)
    except InputError:
        raise
    except (*_DAMAGE, *_MISMATCH) as error:
        if "Excessive depth" in str(error):
            raise InputError(f"{name}: the elements are nested too deeply") from error
        raise InputError(f"{name}: not {what}, or a damaged one") from error


def _unpacked(data: bytes, limit: int, name: str) -> io.BytesIO:
    """Copy the parts uncompressed: a library would inflate one far past the size it declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        sizes = {n: p.file_size * n.lower().endswith((".xml", ".rels")) for n, p in parts.items()}
        if sum(sizes.values()) > limit:
            raise InputError(f"{name}: expands to more than {limit:,} bytes; give it in parts")
        if sum(sizes.values()) > max(_LITTLE_XML, MAX_EXPANSION * len(data)):
            raise InputError(f"{name}: expands over {MAX_EXPANSION} times, as no document does")
        for part in parts.values():
            if part.flag_bits & _ENCRYPTED:
                raise locked(name)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("these formats allow no other compression")
            with packed.open(part) as stream:
                plain.writestr(part.filename, stream.read(sizes[part.filename]))
    return copy
