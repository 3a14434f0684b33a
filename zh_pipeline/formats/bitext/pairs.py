"""Read text that is aligned already: TMX, TBX, XLSX, TSV or CSV."""

from pathlib import Path

from zh_pipeline.alignment.checks import chinese_share
from zh_pipeline.alignment.languages import Language
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.columns import TextPair, language_name, text_pairs
from zh_pipeline.formats.bitext.delimited import read_table
from zh_pipeline.formats.bitext.tmx import read_units
from zh_pipeline.formats.bitext.xlsx import read_sheets
from zh_pipeline.formats.text import source_name


def read_pairs(
    path: Path,
    kind: str | None = None,
    encoding: str | None = None,
    language: Language | None = None,
) -> list[TextPair]:
    """Return the Chinese and the translation of each row; one of them may be empty."""
    kind = kind or path.suffix.lower().removeprefix(".")
    if kind in ("tmx", "tbx"):
        return read_units(path, language)
    if kind == "xlsx":
        pairs = []
        for title, rows in read_sheets(path):
            if any(chinese_share(" ".join(row)) for row in rows):  # or it is a sheet of notes
                pairs += text_pairs(rows, language, f"{path}, sheet {title}")
    else:
        pairs = text_pairs(read_table(path, encoding), language, source_name(path))
    if not any(map(all, pairs)):
        raise InputError(
            f"{source_name(path)}: no row has both Chinese and {language_name(language)}"
        )
    return pairs


def read_known_pairs(
    path: str | Path, encoding: str | None = None, language: Language | None = None
) -> list[TextPair]:
    """Read a glossary or a translation memory, for a lexicon to learn from."""
    return [pair for pair in read_pairs(Path(path), None, encoding, language) if all(pair)]
