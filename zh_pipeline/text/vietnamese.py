"""Vietnamese spelling and syllables. Spaces part syllables, so a word may hold several."""

import re
import unicodedata
from functools import lru_cache

_TONES = "\u0300\u0301\u0303\u0309\u0323"


def _with_tone(vowel: str, tone: str) -> str:
    return unicodedata.normalize("NFC", vowel + tone)


_RESPELLED = {
    _with_tone(glide, tone) + vowel: glide + _with_tone(vowel, tone)
    for glides, vowels in (("oO", "aeAE"), ("uU", "yY"))
    for glide in glides
    for vowel in vowels
    for tone in _TONES
} | {"\u00d0": "Đ"}  # the Icelandic letter looks the same, and older fonts had only that
_OLD_SPELLING = re.compile("|".join(_RESPELLED))
_Y_AS_I = str.maketrans("yỳýỹỷỵ", "iìíĩỉị")
_FINAL_Y = re.compile("(?:[hklmstv]|qu)[yỳýỹỷỵ]")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*)(?:[.,](\d+))?")
_TOKEN = re.compile(
    r"(?:[^\W\d_]++[\u0300-\u036f]*+)++ | \d+(?:[.,]\d+)* | \.{3,} | -{2,} | \S", re.VERBOSE
)
_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "—"})
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|tr|gi|qu|[bcdđghklmnprstvx])?[aeiouy]{1,3}(?:ng|nh|ch|[cmnpt])?"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_SAMPLED_WORDS = 400
_ACCENTED_WEIGHT = 3.0  # Vietnamese borrows English words far more often than the reverse
_NAME_WEIGHT = 0.1


def canonical(text: str) -> str:
    """Give NFC with one tone placement: `hòa`, `hoà` and their NFD forms all give `hoà`.

    Case is kept. This is for features and look-ups: offsets do not carry over.
    """
    if text.isascii():
        return text
    return _OLD_SPELLING.sub(lambda match: _RESPELLED[match[0]], unicodedata.normalize("NFC", text))


def token_spans(text: str) -> list[tuple[int, int]]:
    """Find syllables, foreign words, numbers and marks. No grapheme is cut, even in NFD."""
    return [match.span() for match in _TOKEN.finditer(text)]


@lru_cache(maxsize=20_000)
def key(token: str) -> str:
    """Give the form that spellings of a token share: `Mỹ` and `mĩ`, `1.250,5` and `1250.5`."""
    word = canonical(token).lower().translate(_MARKS)
    if grouped := _GROUPED.fullmatch(word):
        return grouped[1].replace(grouped["mark"], "") + (f".{grouped[3]}" if grouped[3] else "")
    if word[:1].isdigit():
        return word.replace(",", ".") if not word.isdigit() else word.lstrip("0") or "0"
    return word.translate(_Y_AS_I) if _FINAL_Y.fullmatch(word) else word


def without_accents(text: str) -> str:
    """Drop the marks of tone and vowel quality. `đ` stays, being a letter of its own."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


@lru_cache(maxsize=20_000)
def is_syllable(token: str) -> bool:
    """Say whether a token is shaped like a Vietnamese syllable, as `Obama` and `3` are not."""
    return bool(_SYLLABLE.fullmatch(without_accents(key(token))))


def evidence(text: str) -> float:
    """Count a text's Vietnamese words, less its foreign ones. Names say little either way."""
    words = text.split()
    return sum(map(_word_evidence, words[:: len(words) // _SAMPLED_WORDS + 1]))


@lru_cache(maxsize=20_000)
def _word_evidence(written: str) -> float:
    word = canonical(written).strip(".,;:!?()\"'“”‘’…")
    if not word.isalpha() or word[0] >= "\u2e80":
        return 0.0
    weight = _NAME_WEIGHT if word[0].isupper() else 1.0
    if not is_syllable(word):
        return -weight
    return 0.0 if word.isascii() else _ACCENTED_WEIGHT * weight
