"""Notice texts that cannot be a Chinese document and its translation."""

import re

from zh_pipeline.errors import InputError
from zh_pipeline.text.patterns import HAN

_HAN = re.compile(f"[{HAN}]+")
_WORD = re.compile(f"[^\\W\\d_{HAN}]{{2,}}")
_FEW_WORDS = 8  # a heading or a number may well be the same on both sides

UNRELATED = "the texts do not seem to translate each other, so every confidence is low"


def chinese_share(text: str) -> float:
    """Return Han characters as a share of those and the words of other scripts."""
    han, words = _counts(text)
    return han / max(han + words, 1)


def _counts(text: str) -> tuple[int, int]:
    return len(text) - len(_HAN.sub("", text)), _WORD.subn("", text)[1]


def check_order(zh: str, other: str) -> None:
    """Refuse a translation that is given first."""
    if (
        _HAN.search(other)
        and chinese_share(other) > 0.5
        and _WORD.search(zh)
        and chinese_share(zh) < 0.5
    ):
        raise InputError("the texts are in the wrong order: the Chinese one comes first")


def find_problem(zh: str, other: str) -> str | None:
    """Say why two texts cannot be aligned, if they cannot."""
    for name, text in ("the Chinese side", zh), ("the translation", other):
        if not text.strip():
            return f"{name} is empty"
    if not _HAN.search(zh) and _counts(zh)[1] >= _FEW_WORDS:
        return "the Chinese side holds no Chinese"
    if _HAN.search(other) and len(other) >= _FEW_WORDS and chinese_share(other) > 0.75:
        return "the translation is in Chinese too"
    return None
