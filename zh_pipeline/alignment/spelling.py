"""Matches that need no lexicon: Latin words, numbers, names and loans by their sound."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from zh_pipeline.alignment.languages import Language
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.numerals import figures, number_in
from zh_pipeline.alignment.tokens import Tokens, other_words
from zh_pipeline.text.patterns import HAN

_HAN_RUNS = re.compile(f"[{HAN}]+")
_COUNTED = re.compile("^(?:第|百分之)?[〇零一二两三四五六七八九十百千万亿]{1,16}多?.?$")
_SPELLED = re.compile(f"[^{HAN}]|{_COUNTED.pattern}")
_LONGEST_NAME, _LONGEST_SYLLABLE = 4, 6  # in syllables, and in letters
_RARE = 2e-6  # in lower case, only a word as rare as this may be a name
_WHOLE_NAME, _PART_OF_NAME = 0.5, 0.15
_LOAN, _COMMON = 0.15, 2e-4

Entry = tuple[int, int, float]


def literal_matches(lexicon: Lexicon, zh: Tokens, other: Tokens) -> Iterator[Entry]:
    """Yield the row, column and chance of each pair that is one word, mark or number."""
    columns = _columns_by_piece(other)
    for row, word in enumerate(zh.keys):
        if not _SPELLED.search(word):
            continue
        for spelling, chance in _spellings(word, lexicon.language).items():
            for column in columns.get(spelling, ()):
                yield row, column, chance


def _spellings(word: str, language: Language) -> dict[str, float]:
    rest = _HAN_RUNS.sub(" ", word).strip()
    spellings = {language.key(piece): 0.8 for piece in other_words(rest, language)} if rest else {}
    value = number_in(word) if rest or _COUNTED.match(word) else None
    if value is None:
        return spellings
    chance = 0.05 if word[0] == "一" and value == 1 else 0.4
    words = []
    for written, power in figures(value, language.scales):
        spellings.setdefault(written, chance)
        if power and float(written) < 1000:
            words += language.number_words[10**power].split()
    if value == int(value):
        words += _number_words(int(value), language)
        if word.endswith("月") and 1 <= value <= len(language.months):
            words.append(language.months[int(value) - 1])
    return {language.key(name): chance / 2 for name in words} | spellings


def _number_words(value: int, language: Language) -> list[str]:
    if value in language.number_words:
        return language.number_words[value].split()
    for step in (10**9, 10**6, 1000, 100):
        if value >= step:
            parts = [value // step, step, value % step]
            break
    else:
        parts = [value - value % 10, value % 10]
    return [word for part in parts if part for word in _number_words(part, language)[:1]]


def name_matches(lexicon: Lexicon, zh: Tokens, other: Tokens) -> Iterator[Entry]:
    """Yield the row, column and chance of each word that sounds like a name or a part of one."""
    syllables = lexicon.syllables
    names = defaultdict(list)
    for column, (key, form) in enumerate(zip(other.keys, other.forms, strict=True)):
        known = lexicon.other_index.get(key)
        is_rare = known is None or lexicon.other_frequencies[known] < _RARE
        name = "".join(filter(str.isalpha, lexicon.language.canonical(form).lower()))
        if (is_rare or form[:1].isupper()) and name not in lexicon.language.function_words:
            parts = _syllables(name, syllables, _LONGEST_NAME)
            if parts:
                for sound in dict.fromkeys([name, *parts]):
                    names[sound].append((column, _WHOLE_NAME if sound == name else _PART_OF_NAME))
    # A word can match only if one of its characters sounds like the start of a name.
    openings = {name[:size] for name in names for size in range(1, _LONGEST_SYLLABLE + 1)}
    likely = {char for char in set("".join(zh.keys)) if lexicon.readings.get(char) in openings}
    for row, word in enumerate(zh.keys):
        if len(word) > _LONGEST_NAME or likely.isdisjoint(word):
            continue
        sounds = [lexicon.readings.get(char, "?") for char in word]
        found: dict[int, float] = {}
        for start, end in combinations(range(len(sounds) + 1), 2):
            is_fragment = end - start == 1 and len(sounds) > 1
            for column, chance in names.get("".join(sounds[start:end]), ()):
                found[column] = max(found.get(column, 0.0), chance * (0.2 if is_fragment else 1))
        yield from ((row, column, chance) for column, chance in found.items())


def loan_matches(lexicon: Lexicon, zh: Tokens, other: Tokens) -> Iterator[Entry]:
    """Yield the row, column and chance of each character's reading: 經濟 gives kinh and tế.

    A common word is known by its translations, which include its reading if that is in use.
    """
    if not lexicon.loan_readings:
        return
    columns = _columns_by_piece(other)
    for row, word in enumerate(zh.keys):
        known = lexicon.zh_index.get(word)
        frequency = 0.0 if known is None else lexicon.zh_frequencies[known]
        chance = _LOAN / (1 + frequency / _COMMON)
        for char in word:
            for rank, reading in enumerate(lexicon.loan_readings.get(char, "").split(), 1):
                yield from ((row, column, chance / rank) for column in columns.get(reading, ()))


def _columns_by_piece(other: Tokens) -> dict[str, list[int]]:
    columns = defaultdict(list)
    for column, key in enumerate(other.keys):
        for piece in dict.fromkeys(key.split()):
            columns[piece].append(column)
    return columns


def _syllables(name: str, syllables: frozenset[str], most: int) -> list[str] | None:
    if name in syllables:
        return [name]
    for size in range(min(_LONGEST_SYLLABLE, len(name) - 1), 0, -1) if most > 1 else ():
        if name[:size] in syllables and (rest := _syllables(name[size:], syllables, most - 1)):
            return [name[:size], *rest]
    return None
