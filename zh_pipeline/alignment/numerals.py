"""Read numbers in Chinese text, so that 三十一 can meet 31 and 1500萬 can meet 15 million."""

import re

_DIGITS = {char: value for value, char in enumerate("〇一二三四五六七八九")} | {"零": 0, "两": 2}
_STEPS = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"万": 10**4, "亿": 10**8, "兆": 10**12}
NUMERAL = re.compile("[〇零一二两三四五六七八九十][〇零一二两三四五六七八九十百千万亿]{0,15}")
_FIGURES = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?)多?([百千万亿兆]{0,3})")


def number_in(word: str) -> float | None:
    """Return the value of the first number in a folded word, in figures or in characters."""
    if match := _FIGURES.search(word.replace(",", "")):
        value = float(match[1])
        for char in match[2]:
            value *= (_STEPS | _MYRIADS)[char]
        return value
    match = NUMERAL.search(word.removeprefix("百分之"))
    return _read_numeral(match[0]) if match else None


def _read_numeral(numeral: str) -> int:
    total = group = digits = 0
    for char in numeral:
        if char in _DIGITS:
            digits = 10 * digits + _DIGITS[char]
        elif char in _STEPS:
            group, digits = group + (digits or 1) * _STEPS[char], 0
        else:
            group += digits
            if total < _MYRIADS[char]:  # as in 三万亿
                total, group = 0, total + group
            total, group, digits = total + group * _MYRIADS[char], 0, 0
    return total + group + digits


def figures(value: float, powers: tuple[int, ...]) -> list[tuple[str, int]]:
    """List the ways to write a value as figures and a power of ten: 15000000 and 15 × 10⁶."""
    scaled = [(value / 10**power, power) for power in (0, *powers)]
    return [(f"{number:.12g}", power) for number, power in scaled if number >= 0.1 or not power]
