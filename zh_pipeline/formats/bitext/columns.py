"""Find the Chinese and the translation among the columns of a table."""

import re
from collections.abc import Sequence

from zh_pipeline.alignment.checks import chinese_share
from zh_pipeline.alignment.languages import Language
from zh_pipeline.errors import InputError

_ZH_HEADER = re.compile(r"zh([_-]\w+)*|chinese( \(.*\))?|(繁體|简体|正體)?中文")
_ROLE_HEADER = re.compile(
    r"source|target|src|tgt|term|translation|原文|[譯译]文|[術术][語语]|翻[譯译]"
)
_HEADER_ROWS = 10

TextPair = tuple[str, str]


def text_pairs(rows: Sequence[Sequence[str]], language: Language, name: object) -> list[TextPair]:
    """Pick two columns by their headers, or else by what they hold. Empty rows are skipped."""
    width = max(map(len, rows), default=0)
    table = [
        [*map(str.strip, row), *[""] * (width - len(row))] for row in rows if "".join(row).strip()
    ]
    other_header = re.compile(
        rf"{language.code}([_-]\w+)*|{language.name.lower()}( \(.*\))?|[英越][文語语]"
    )
    for number, row in enumerate(table[:_HEADER_ROWS]):
        zh, other = (_matching(row, header) for header in (_ZH_HEADER, other_header))
        if zh and other:
            return _picked(table[number + 1 :], zh[0], other[0])
        if len(_matching(row, _ROLE_HEADER)) > 1:
            table = table[number + 1 :]
            break
    columns = [" ".join(column) for column in zip(*table, strict=True)]
    zh = [n for n, column in enumerate(columns) if chinese_share(column) > 0.4]
    other = [
        n for n, column in enumerate(columns) if n not in zh and re.search(r"[^\W\d_]{2}", column)
    ]
    if not zh or not other:
        raise InputError(f"{name}: found no columns of Chinese and of {language.name}")
    # A column of ids or labels is short or repeats itself; one of notes comes last.
    sizes = {n: sum(map(len, {row[n] for row in table})) for n in other}
    nearest = next(n for n in other if n > zh[0] or sizes[n] == max(sizes.values()))
    return _picked(table, zh[0], nearest)


def _matching(row: Sequence[str], header: re.Pattern[str]) -> list[int]:
    return [number for number, cell in enumerate(row) if header.fullmatch(cell.lower())]


def _picked(table: Sequence[Sequence[str]], zh: int, other: int) -> list[TextPair]:
    return [(row[zh], row[other]) for row in table if row[zh] or row[other]]
