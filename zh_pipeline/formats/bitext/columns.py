"""Find the Chinese and the translation among the columns of a table."""

import re
from collections.abc import Sequence

from zh_pipeline.alignment.checks import chinese_share
from zh_pipeline.alignment.languages import LANGUAGES, Language, detect_language, only_language
from zh_pipeline.errors import InputError
from zh_pipeline.text.vietnamese import canonical

_ZH_HEADER = re.compile(r"zh([_-]\w+)*|chinese( \(.*\))?|(繁體|简体|正體)?中文|tiếng (trung|hoa)")
_OTHER_HEADERS = {
    "en": re.compile(r"en([_-]\w+)*|english( \(.*\))?|英[文語语]|tiếng anh"),
    "vi": re.compile(r"vi([_-]\w+)*|vietnamese( \(.*\))?|越南?[文語语]|tiếng việt"),
}
_ROLE_HEADER = re.compile(
    r"source|target|src|tgt|term|translation|原文|[譯译]文|[術术][語语]|翻[譯译]"
)
_WORD = re.compile(r"[^\W\d_]{2}")
_HEADER_ROWS = 10

TextPair = tuple[str, str]


def language_name(language: Language | None) -> str:
    """Name the language that was asked for, or else all that would do."""
    return language.name if language else " or ".join(each.name for each in LANGUAGES.values())


def text_pairs(
    rows: Sequence[Sequence[str]], language: Language | None, name: object
) -> list[TextPair]:
    """Pick two columns by their headers, or else by what they hold. Empty rows are skipped."""
    width = max(map(len, rows), default=0)
    table = [[*map(str.strip, row), *[""] * (width - len(row))] for row in rows]
    table = [row for row in table if any(row)]
    for number, row in enumerate(table[:_HEADER_ROWS]):
        zh, roles = _matching(row, _ZH_HEADER), _matching(row, _ROLE_HEADER)
        named = [code for code, header in _OTHER_HEADERS.items() if zh and _matching(row, header)]
        chosen = language or only_language(named, name)
        other = _matching(row, _OTHER_HEADERS[chosen.code]) if chosen else []
        if zh and other:
            return _picked(table[number + 1 :], zh[0], other[0])
        if (roles and len(roles + zh + other) > 1) or (zh and "".join(row).isascii()):
            table = table[number + 1 :]
            break
        if sum(map(bool, row)) > 1 and chinese_share(" ".join(row)) > 0:
            break  # past the titles: further down, 翻譯 and "translation" are an entry
    if (columns := _columns_by_content(table, language)) is None:
        raise InputError(f"{name}: found no columns of Chinese and of {language_name(language)}")
    return _picked(table, *columns)


def _columns_by_content(
    table: Sequence[Sequence[str]], language: Language | None
) -> tuple[int, int] | None:
    """A column of labels repeats itself, one of ids is short, and one of notes comes last."""
    columns = [set(column) - {""} for column in zip(*table, strict=True)]
    most = max((len(c) for c in columns if chinese_share(" ".join(c)) > 0.4), default=0)
    texts = {n: " ".join(c) for n, c in enumerate(columns) if len(c) >= min(2, most)}
    zh = next((n for n, text in texts.items() if chinese_share(text) > 0.4), None)
    sizes = {n: len(t) for n, t in texts.items() if _WORD.search(t) and chinese_share(t) <= 0.4}
    sizes = {n: size for n, size in sizes.items() if detect_language(texts[n]) is language} or sizes
    if zh is None or not sizes:
        return None
    return zh, next(n for n in sizes if n > zh or sizes[n] == max(sizes.values()))


def _matching(row: Sequence[str], header: re.Pattern[str]) -> list[int]:
    return [number for number, cell in enumerate(row) if header.fullmatch(canonical(cell).lower())]


def _picked(table: Sequence[Sequence[str]], zh: int, other: int) -> list[TextPair]:
    return [(row[zh], row[other]) for row in table if row[zh] or row[other]]
