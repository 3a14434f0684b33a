"""Read the Vietnamese dictionaries into weighted syllables, and the characters' readings."""

import csv
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.alignment.tokens import other_words
from zh_pipeline.alignment.words import is_word
from zh_pipeline.text import vietnamese
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold
from zh_pipeline.training.alignment.bitext import read_rows

_PANLEX = "lexicons/zh-vi-dicts/zhm2vi.tsv"
_WIKTIONARY = "lexicons/zh-vi-dicts/vi2zhwikitxt.txt"
_HANVIET = "lexicons/hanviet/hanviet.csv"
_UNIHAN = "lexicons/unihan/Unihan_Readings.subset.txt"
_TREEBANK = "treebanks/UD_Vietnamese-VTB/vi_vtb-ud-train.conllu"
_HAN = re.compile(f"[{HAN}]")
_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）|〈[^〈〉]*〉|\[[^\[\]]*:[^\[\]]*\]+")
_SENSE = re.compile(r"(?:^|<br />)\d+\.([^<]*)")
_MOST_READINGS = 3


def read_glosses(corpora: Path) -> dict[str, dict[str, float]]:
    """Weigh the syllables of each folded word's translations. One that sources repeat gains."""
    glosses: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    entries = Counter([*_panlex_entries(corpora), *_wiktionary_entries(corpora)])
    for (word, translation), count in entries.items():
        tokens = [token for token in other_words(translation, VIETNAMESE) if token[0].isalpha()]
        if is_word(word) and not _HAN.search(translation):
            for token in tokens:
                glosses[word][vietnamese.key(token)] += math.sqrt(count) / len(tokens)
    return glosses


def _panlex_entries(corpora: Path) -> Iterator[tuple[str, str]]:
    for zh, translation, *_ in read_rows(corpora / _PANLEX):
        word, bare = (_ASIDE.sub("", text).strip() for text in (fold(zh), translation.lower()))
        names = word.split("·")
        if len(names) > 1 and len(names) == len(bare.split()):  # a person's, part by part
            yield from zip(names, bare.split(), strict=True)
        else:
            yield word, bare


def _wiktionary_entries(corpora: Path) -> Iterator[tuple[str, str]]:
    for headword, *_, senses in read_rows(corpora / _WIKTIONARY):
        for sense in _SENSE.findall(_ASIDE.sub("", senses)):
            for word in re.split("[，；、,;。]", sense):
                yield fold(word.strip(" []")), headword.lower()


def read_compounds(corpora: Path) -> set[str]:
    """List the words of two syllables in Wiktionary and in VTB's training trees, as keys."""
    words = {headword for _, headword in _wiktionary_entries(corpora)}
    words |= {row[1] for row in read_rows(corpora / _TREEBANK) if row[0].isdigit()}
    keys = (list(map(vietnamese.key, word.split())) for word in words)
    return {" ".join(pair) for pair in keys if len(pair) == 2 and "".join(pair).isalpha()}


def read_loan_readings(corpora: Path) -> dict[str, str]:
    """Give each folded character's Sino-Vietnamese readings, the most usual first.

    Unihan mixes them with readings of the Nôm script, so it serves only where hanviet has none.
    """
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    with (corpora / _HANVIET).open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines):
            listed = re.findall(r"'([^' ]+)'", row["hanviet"])
            readings[fold(row["char"])].update(map(vietnamese.key, listed))
    for code, *fields in read_rows(corpora / _UNIHAN):
        if code.startswith("U+") and not readings[char := fold(chr(int(code[2:], 16)))]:
            readings[char].update(map(vietnamese.key, fields[1].split()))
    for word, translation in _wiktionary_entries(corpora):
        if len(word) == len(syllables := translation.split()) > 1:
            for char, syllable in zip(word, map(vietnamese.key, syllables), strict=True):
                if syllable in readings.get(char, ()):
                    readings[char][syllable] += 1
    return {
        char: " ".join(reading for reading, _ in counts.most_common(_MOST_READINGS))
        for char, counts in readings.items()
        if counts
    }
