"""Read the text layer of a PDF."""

import json
import re
import subprocess
import sys
import unicodedata

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents import pdf_extraction
from zh_pipeline.formats.documents.archive import locked
from zh_pipeline.formats.documents.markup import Block
from zh_pipeline.formats.documents.pdf_layout import Line, Page, paragraphs
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import File, Upload, read_bytes, source_name
from zh_pipeline.formats.text import too_long

MAX_MEMORY = 1_000_000_000
"""On top of twice the size of the file."""
MAX_SECONDS, MAX_UPLOAD_SECONDS = 300, 20

_OCR = "run OCR first, as with `ocrmypdf --force-ocr -l chi_tra+chi_sim+eng IN.pdf OUT.pdf`"
# Fonts share one glyph between a radical and its character, and a PDF names either.
_PRESENTATION_FORM = re.compile("[\u2e9f\u2ef3\u2f00-\u2fd5\ufb00-\ufb06]")
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳︐︑︒︓︔︕︖︵︶︽︾﹁﹂﹃﹄",
    "民西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟，、。：；！？（）《》「」『』",
)
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_MOST_UNMAPPED = 0.3
_SCAN_CHARACTERS = 20  # a scanner may stamp a number or its name on a page


def pdf_blocks(file: File, reading: Reading) -> list[Block]:
    """Return the paragraphs. Refuse a scan, and warn of scanned pages among others."""
    name, pages, scans = source_name(file), [], []
    for number, row in enumerate(_extract(file, reading.max_characters).splitlines(), 1):
        width, height, has_picture, lines = json.loads(row)
        pages.append(Page(width, height, [Line(_ordinary(text), *box) for text, *box in lines]))
        if has_picture and sum(len(text) for text, *_ in lines) < _SCAN_CHARACTERS:
            scans.append(number)
    found = list(paragraphs(pages))
    text = "".join(found)
    if not text or len(scans) == len(pages):
        raise InputError(f"{name}: this PDF has no text layer, as with a scan; {_OCR}")
    if len(_UNMAPPED.findall(text)) > _MOST_UNMAPPED * len(text):
        raise InputError(f"{name}: this PDF's fonts do not say what their characters are; {_OCR}")
    if scans:
        listed = ", ".join(map(str, scans[:10])) + ", ..." * (len(scans) > 10)
        reading.warn(
            f"{name}: pages with pictures and no text: {listed}; if they are scans, {_OCR}"
        )
    return [[paragraph] for paragraph in found]


def _extract(file: File, max_characters: int) -> bytes:
    name, data = source_name(file), read_bytes(file)
    seconds = MAX_UPLOAD_SECONDS if isinstance(file, Upload) else MAX_SECONDS
    limits = (max_characters, MAX_MEMORY + 2 * len(data), seconds)
    command = [sys.executable, "-P", pdf_extraction.__file__, *map(str, limits)]
    result = subprocess.run(command, input=data, capture_output=True)
    match result.returncode:
        case 0:
            return result.stdout
        case pdf_extraction.LOCKED:
            raise locked(name)
        case pdf_extraction.DAMAGED:
            raise InputError(f"{name}: not a PDF, or a damaged one")
        case pdf_extraction.TOO_LONG:
            raise too_long(name, max_characters)
    reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    raise InputError(
        f"{name}: cannot be read in {seconds} seconds and {MAX_MEMORY:,} bytes of memory; "
        f"give it in parts{f' ({reason})' if reason else ''}"
    )


def _ordinary(text: str) -> str:
    text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return text.translate(_RADICALS)
