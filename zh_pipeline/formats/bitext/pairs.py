"""Read text that is aligned already: TMX, TBX, XLSX, TSV or CSV."""

from collections.abc import Iterator
from itertools import dropwhile

from zh_pipeline.alignment.checks import chinese_share
from zh_pipeline.alignment.languages import Language
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.columns import TextPair, language_name, text_pairs
from zh_pipeline.formats.bitext.tmx import read_units
from zh_pipeline.formats.documents.kinds import TABLE_KINDS, kind_of
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.documents.tables import Sheet, read_sheets
from zh_pipeline.formats.files import File, source_name

ALIGNED_KINDS = ("tmx", "tbx", *TABLE_KINDS)
MAX_ROWS = 5_000_000

_USUAL = Reading()


def read_pairs(
    file: File, reading: Reading = _USUAL, language: Language | None = None
) -> list[TextPair]:
    """Return the Chinese and the translation of each row; one of them may be empty."""
    kind = kind_of(file, reading.kind, (*ALIGNED_KINDS, "text")) or "text"
    if kind in ("tmx", "tbx"):
        return read_units(file, language)
    pairs = []
    for sheet in read_sheets(file, kind, reading):
        rows = list(_rows(sheet, kind, reading))
        if kind != "xlsx" or any(chinese_share(" ".join(row)) for row in rows):  # or it is notes
            pairs += text_pairs(rows, language, sheet.name)
    if not any(map(all, pairs)):
        raise InputError(
            f"{source_name(file)}: no row has both Chinese and {language_name(language)}"
        )
    return pairs


def read_known_pairs(
    file: File, encoding: str | None = None, language: Language | None = None
) -> list[TextPair]:
    """Read a glossary or a translation memory, for a lexicon to learn from."""
    return [pair for pair in read_pairs(file, Reading(encoding=encoding), language) if all(pair)]


def _rows(sheet: Sheet, kind: str, reading: Reading) -> Iterator[list[str]]:
    """Skip the titles above a table."""
    for number, cells in dropwhile(lambda row: len(row[1]) < 2, sheet.rows):
        place = f"{sheet.name}:{number}"
        if number > MAX_ROWS:
            raise InputError(f"{sheet.name}: more than {MAX_ROWS:,} rows; give it in parts")
        if len(cells) > 1 or kind == "xlsx":
            yield cells
        else:
            reading.reject(InputError(f"{place}: one cell where there should be two"), place, None)
