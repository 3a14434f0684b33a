"""Files made to expand or to nest are refused quickly, and in little memory."""

import gzip
import io
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents import pdf as pdf_reader
from zh_pipeline.formats.documents.reader import read_document
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import Upload

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reader import read_document
for path in sys.argv[1:]:
    try:
        print(len(read_document(path)))
    except InputError as error:
        print(error)
"""


def deflated(megabytes):
    """Repeat one deflated megabyte of spaces, which is far quicker than compressing them all."""
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(b" " * 10**6) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + b"\3\0"


def archive_declaring(size, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("[Content_Types].xml", content)
    data = bytearray(stream.getvalue())
    for header in 8, data.rindex(b"PK\1\2") + 10:
        struct.pack_into("<H", data, header, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", data, header + 14, size)
    return bytes(data)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_under_a_cap_on_memory_and_time(tmp_path, word, odt):
    endless = gzip.compress(b"a" * 10**7, 1) * 200
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    laughs = odt("<text:p>&e9;</text:p>", prologue=f'<!DOCTYPE x [<!ENTITY e0 "ha">{entities}]>')
    cases = {
        "a.txt.gz": (endless, "more than 10,000,000 characters"),
        "a.md.gz": (endless, "more than 10,000,000 characters"),
        "a.html.gz": (endless, "more than 50,000,000 characters"),
        "a.jsonl.gz": (endless, "a line is longer"),
        "a.csv.gz": (endless, "a line is longer"),
        "a.jsonl": (b'{"text": ' + b"[" * 10**5, "too deep"),
        "a.docx": (archive_declaring(2 * 10**9, deflated(2000)), "more than 100,000,000 bytes"),
        "a.xlsx": (archive_declaring(4 * 10**8, deflated(400)), "over 200 times"),
        "false-size.docx": (archive_declaring(100, deflated(2000)), "damaged"),
        "deep.docx": (word("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested too deeply"),
        "deep.odt": (odt("<text:list>" * 5000 + "</text:list>" * 5000), "nested too deeply"),
        "laughs.odt": (laughs, "damaged"),
        "bzip2.odt": (odt("", method=zipfile.ZIP_BZIP2), "damaged"),
        "deep.html": (b"<div>" * 10**5, "nested too deeply"),
        "deep.md": (b">" * 10**5 + b" a", "nested too deeply"),
        "list.md": (b"- " * 10**3 + b"a", "nested too deeply"),
    }
    for name, (data, _) in cases.items():
        (tmp_path / name).write_bytes(data)
    printed = subprocess.check_output(
        [sys.executable, "-c", CAPPED, *cases], cwd=tmp_path, text=True
    )
    for line, (name, (_, message)) in zip(printed.splitlines(), cases.items(), strict=True):
        assert line.startswith(name) and message in line


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_a_pdf_that_expands_ends_only_its_own_process(pdf, monkeypatch):
    monkeypatch.setattr(pdf_reader, "MAX_MEMORY", 200_000_000)
    packed = b"x\x9c" + deflated(900)
    stream = b"<</Filter/FlateDecode/Length %d>>stream\n%b" % (len(packed), packed)
    with pytest.raises(InputError, match="cannot be read in 20 seconds and 200,000,000 bytes"):
        read_document(Upload("a.pdf", pdf([]).replace(b"<</Length 0>>stream\n", stream)))


def test_an_upload_and_a_reading_set_their_own_limits(odt, pdf):
    long = odt(f"<text:p>{'字' * 2000}</text:p>")
    for upload in Upload("a.odt", long, 5000), Upload("a.gz", gzip.compress(b"a" * 5001), 5000):
        with pytest.raises(InputError, match="more than 5,000 bytes"):
            read_document(upload)
    for upload in Upload("a.odt", long), Upload("a.pdf", pdf([(9, 99, 9, "字" * 11)])):
        with pytest.raises(InputError, match="more than 10 characters"):
            read_document(upload, Reading(max_characters=10))


def test_a_document_cannot_bring_in_another_file(tmp_path, odt):
    (tmp_path / "private.txt").write_text("private")
    prologue = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    assert (
        read_document(Upload("a.odt", odt("<text:p>甲&e;乙</text:p>", prologue=prologue))) == "甲乙"
    )
