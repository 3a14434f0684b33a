"""Cut text into units: the smallest stretches that a word boundary may never divide.

A unit is a Han character, a grapheme, a number, a word in an alphabet, a URL or an e-mail
address. Whitespace belongs to no unit, save a line break that only wraps one.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np

from zh_pipeline.text.patterns import EMAIL, NUMBER, URL

# A unit of several characters is coded by its shape: 1 + its index here. Each shape is named by
# a typical member, so that a pretrained vocabulary can stand in for it.
SHAPES = ("12", "100", "2008", "10000", "50", "%", "the", "john", "nba", "http", "☺")
_SHAPE_CODES = {name: code for code, name in enumerate(SHAPES, 1)}

_PLAIN = r"\u4e00-\u9fff，。、；！？「」『』（）《》“”\n"
_OTHER_RUN = re.compile(f"[^{_PLAIN}]+")
_LONGEST_REMEMBERED_RUN = 32
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])

# start, end, code, whether it is a word by itself
_Atom = tuple[int, int, int, bool]


@dataclass(frozen=True)
class Units:
    """The units of a text, as parallel arrays."""

    starts: np.ndarray
    ends: np.ndarray
    codes: np.ndarray  # a code point, or a shape
    opens_word: np.ndarray  # after whitespace, and on both sides of an address


def code_points(text: str) -> np.ndarray:
    """View a text as an array of code points."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def is_symbol(codes: np.ndarray) -> np.ndarray:
    """Flag the units that are emoji or addresses."""
    is_emoji = ((codes >= 0x2600) & (codes < 0x2768)) | ((codes >= 0x1F300) & (codes < 0x1FB00))
    return is_emoji | (codes == _SHAPE_CODES["☺"]) | (codes == _SHAPE_CODES["http"])


def is_compound_number(codes: np.ndarray) -> np.ndarray:
    """Flag the units that are decimals, times, fractions or percentages."""
    return (codes == _SHAPE_CODES["50"]) | (codes == _SHAPE_CODES["%"])


def find_units(text: str, wraps: Sequence[tuple[int, int]] = ()) -> Units:
    """Find the units of `text`, reading on through the line breaks at `wraps`."""
    codes = code_points(text)
    offsets = np.arange(len(text), dtype=np.int32)
    if wraps:
        offsets = np.delete(offsets, [i for start, end in wraps for i in range(start, end)])
        codes = codes[offsets]
        text = codes.tobytes().decode("utf-32-le", "surrogatepass")

    is_space = _IS_SPACE.take(codes, mode="clip")
    codes = np.maximum(codes, ord(" "))  # control characters must not pass for shapes
    is_start, is_end = ~is_space, ~is_space
    opens_word = np.ones(len(text) + 1, bool)
    opens_word[1:] = is_space
    for run in _OTHER_RUN.finditer(text):
        chars, offset = run.group(), run.start()
        find = _remembered_atoms if len(chars) <= _LONGEST_REMEMBERED_RUN else _atoms
        for start, end, code, is_word in find(chars):
            start, end = start + offset, end + offset
            start += start < 0 or text[start].isspace()  # a mark with nothing to sit on
            end -= end > len(text) or text[end - 1].isspace()
            is_start[start + 1 : end] = is_end[start : end - 1] = False
            if code:
                codes[start] = code
            if is_word:
                opens_word[start] = opens_word[end] = True

    firsts = is_start.nonzero()[0]
    return Units(offsets[firsts], offsets[is_end] + 1, codes[firsts], opens_word[firsts])


@cache
def _patterns() -> tuple[Any, list[Any]]:
    import regex

    letter = r"[[\p{L}\p{Nd}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}\u3000-\u30ff]]"
    word = regex.compile(rf"(?:{letter}\p{{M}}*)+", regex.V1)
    return re.compile(f"{URL}|{EMAIL}"), [re.compile(NUMBER), word, regex.compile(r"\X")]


def _atoms(run: str) -> list[_Atom]:
    """Find the units of several characters in a run, which may reach one character beyond it."""
    padded = f"一{run}一"
    address, others = _patterns()
    addresses = {match.span() for match in address.finditer(padded)}
    joined = bytearray(len(padded))  # to the character before
    for start, end in [*addresses, *(m.span() for p in others for m in p.finditer(padded))]:
        joined[start + 1 : end] = b"\1" * (end - start - 1)
    for space in re.finditer(r"\s", padded):
        joined[space.start() : space.end() + 1] = b"\0\0"

    atoms = []
    for match in re.finditer(b"\0\1+", joined):
        start, end = match.span()
        is_address = (start, end) in addresses
        shape = "http" if is_address else _shape(padded[start:end])
        atoms.append((start - 1, end - 1, _SHAPE_CODES.get(shape, 0), is_address))
    return atoms


_remembered_atoms = lru_cache(maxsize=20_000)(_atoms)


def _shape(unit: str) -> str:
    """Name a unit's shape, or give "" where its first character says more."""
    if unit.isdecimal():
        return SHAPES[min(len(unit), 5) - 2]
    if unit[0].isdecimal() and not any(char.isalpha() for char in unit):
        return "%" if unit[-1] in "%％" else "50"
    if "\u3400" <= unit[0] <= "\u9fff" or unit[0] >= "\U00020000":
        return ""
    if not unit[0].isalnum():
        return "☺"
    return "nba" if unit.isupper() else "john" if unit[0].isupper() else "the"
