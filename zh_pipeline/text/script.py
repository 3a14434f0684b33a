"""Traditional and Simplified script: fold them together, tell them apart, convert."""

import unicodedata
from collections import Counter
from functools import cache
from typing import Any

# OpenCC converts these only inside certain words, or not at all, yet writers interchange them.
_INTERCHANGED = (
    "妳你 牠它 瞭了 藉借 覆复 祇只 画划 甦苏 彷仿 砲炮 帐账 腭颚 暱昵 姪侄 燄焰 "
    "菓果 揹背 馀余 迳径 钜巨 锺钟 甯宁 幺么 么么 「“ 」” 『‘ 』’ ‧· ・· •·"
)
_MERGED = {pair[0]: pair[1] for pair in _INTERCHANGED.split()}
_WIDTH_VARIANTS = ("<wide>", "<narrow>", "<small>", "<vertical>", "<noBreak>")
_KANGXI_RADICALS = range(0x2F00, 0x2FD6)  # PDF files often hold these in place of characters
_LAST_REMEMBERED = 0x2FFFF


@cache
def _converter(config: str) -> Any:
    import opencc

    return opencc.OpenCC(config, include_tofu_risk_dictionaries=False)


def _fold_once(char: str) -> str:
    if unicodedata.decomposition(char).startswith(_WIDTH_VARIANTS) or ord(char) in _KANGXI_RADICALS:
        plain = unicodedata.normalize("NFKC", char)
        return plain if len(plain) == 1 else char
    if char in _MERGED:
        return _MERGED[char]
    if char >= "\u3400" and char.isalpha():
        for config in ("tw2s", "hk2s"):
            if (simplified := _converter(config).convert(char)) != char:
                return simplified
    return char.lower()[0]


class _FoldTable(dict[int, int]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __missing__(self, code: int) -> int:
        seen = [chr(code)]
        while (folded := _fold_once(seen[-1])) not in seen:
            seen.append(folded)
        result = ord(min(seen[seen.index(folded) :]))  # variants that map to each other meet too
        if code <= _LAST_REMEMBERED:
            self[code] = result
        return result


_FOLD_TABLE = _FoldTable()


def fold(text: str) -> str:
    """Map script, width and case to one form, for features and look-ups, never for display.

    Each character maps to one character whatever its neighbours, so offsets carry over.
    """
    return text.translate(_FOLD_TABLE)


def to_simplified(text: str) -> str:
    """Convert to Simplified characters, keeping the wording."""
    return _converter("tw2s").convert(text)


def to_traditional(text: str) -> str:
    """Convert to Traditional characters as written in Taiwan, keeping the wording."""
    return _converter("s2tw").convert(text)


@cache
def _script_vote(char: str) -> int:
    in_big5, in_gb2312 = (bool(char.encode(charset, "ignore")) for charset in ("cp950", "gb2312"))
    if in_big5 and not in_gb2312:
        return int(fold(char) != char)
    return -int(in_gb2312 and not in_big5)


def is_traditional(text: str) -> bool:
    """Say whether Traditional forms are at least as many as Simplified ones.

    Text that reads the same in both scripts counts as Traditional.
    """
    counts = Counter(text).items()
    return sum(_script_vote(char) * n for char, n in counts if "\u4e00" <= char <= "\u9fff") >= 0
