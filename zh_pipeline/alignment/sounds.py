"""Match foreign names by their sound, as 洛塔爾 (luo ta er) matches Lothar.

The lexicon cannot list them, and news is full of them.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from zh_pipeline.runtime.jit import compiled
from zh_pipeline.text.vietnamese import without_accents

_VOWELS = "aeiou"
# Capitals stand for the sounds that take two letters.
_PINYIN = {"zh": "j", "ch": "C", "sh": "S", "ng": "n", "er": "l", "v": "u"}
_SPELLING = {"sch": "S", "sh": "S", "ch": "C", "th": "T", "ph": "f", "ck": "k", "qu": "kw"}
_SPELLING |= {"ng": "n", "ce": "se", "ci": "si", "cy": "si", "c": "k", "q": "k", "x": "ks"}
_SPELLING |= {"đ": "d"}
_STANDS_FOR = dict(
    pair.split(":")
    for pair in """b:bpv p:pb m:m f:fv d:dtT t:tdT n:nm l:lr g:gkC k:kgC h:hjgC j:jgkzC q:CkSj
    x:sShzC C:CS S:SsC r:rjgz z:zstj c:szt s:szT w:wvuo y:yjie i:iye e:ea a:a o:ou u:uow""".split()
)
_OFTEN_SILENT = "rhywn"
_LONGEST = 24


def _scores() -> tuple[np.ndarray, np.ndarray]:
    """Give rough log-odds for a pair of letters, and for a letter that nothing matches."""
    pairs, alone = np.full((128, 128), -9.0), np.full(128, -1.3)
    vowels = [ord(letter) for letter in _VOWELS]
    pairs[np.ix_(vowels, [*vowels, ord("y")])] = 0.1
    for pinyin, letters in _STANDS_FOR.items():
        for letter in letters:
            pairs[ord(pinyin), ord(letter)] = 0.8 if {pinyin, letter} & set(_VOWELS) else 1.6
    alone[vowels] = -0.3
    alone[[ord(letter) for letter in _OFTEN_SILENT]] = -0.6
    return pairs, alone


_PAIRS, _ALONE = _scores()


def _respelled(text: str, rules: Mapping[str, str]) -> bytes:
    sounds = re.sub("|".join(rules), lambda match: rules[match[0]], text)
    return re.sub(r"(.)\1", r"\1", sounds).encode("ascii", "ignore")[:_LONGEST]


@lru_cache(maxsize=20_000)
def pinyin_sounds(syllables: tuple[str, ...]) -> bytes:
    """Give the sounds of a Chinese word."""
    return b"".join(_respelled(syllable, _PINYIN) for syllable in syllables)[:_LONGEST]


@lru_cache(maxsize=20_000)
def latin_sounds(name: str) -> bytes:
    """Give the sounds of a name in Latin letters."""
    return _respelled(without_accents(name.lower()), _SPELLING)


def likeness(pinyin: bytes, latin: bytes) -> float:
    """Give the log-odds of the best alignment of the two. Above 2 it is seldom chance."""
    return _align(pinyin, latin, _PAIRS, _ALONE)


@compiled()
def _align(pinyin: bytes, latin: bytes, pairs: np.ndarray, alone: np.ndarray) -> float:
    best = np.zeros(len(latin) + 1)
    for place, letter in enumerate(latin):
        best[place + 1] = best[place] + alone[letter]
    for sound in pinyin:
        diagonal = best[0]
        best[0] += alone[sound]
        for place, letter in enumerate(latin):
            skipped = max(best[place + 1] + alone[sound], best[place] + alone[letter])
            matched, diagonal = diagonal + pairs[sound, letter], best[place + 1]
            best[place + 1] = max(matched, skipped)
    return best[-1]
