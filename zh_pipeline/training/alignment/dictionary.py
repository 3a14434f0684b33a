"""Read CC-CEDICT into weighted glosses and readings, and McBopomofo into word frequencies."""

import gzip
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from zh_pipeline.alignment.words import is_word
from zh_pipeline.text import english
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold

_CEDICT = "lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"
_COUNTS = "lexicons/mcbopomofo/phrase.occ"
_ENTRY = re.compile(r"(\S+) (\S+) \[(.*?)\] /(.*)/")
_REFERENCE = re.compile(
    rf"(?:variant of|^see(?: also)?|abbr\. for|same as) (?:[{HAN}]+\|)?([{HAN}]+)"
)
_NO_GLOSS = re.compile(r"^(?:CL:|surname |also (?:written|pr)|Taiwan pr|used in|Kangxi radical)")
_NAME = re.compile(r"([A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+)?)(?:$|[,/;]| \()")
_ASIDE = re.compile(r"\([^()]*\)")
_NOISE = re.compile(
    rf"\[.*?\]|[{HAN}|]+|\b(?:lit|fig|abbr|esp|etc|e\.g|i\.e|coll)\.|\b(?:sb|sth|one|oneself)'s\b"
    r"|\b(?:sb|sth|idiom|variant of|classifier for)\b|^\s*(?:to be|to|see also)\b"
)


@dataclass
class Dictionary:
    """What CC-CEDICT says of each folded word."""

    glosses: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    readings: dict[str, str] = field(default_factory=dict)
    english_words: Counter[str] = field(default_factory=Counter)


def read_sources(corpora: Path) -> tuple[Dictionary, Counter[str]]:
    """Read the dictionary and the word counts."""
    return read_cedict(corpora / _CEDICT), read_frequencies(corpora / _COUNTS)


def read_cedict(path: Path) -> Dictionary:
    """Weigh the stems of each word's glosses: short and early glosses count most."""
    dictionary = Dictionary()
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    references = []
    for words, pinyin, senses in _entries(path):
        weights = _gloss_weights(senses, pinyin[0].isupper(), dictionary.english_words)
        syllables = re.sub(r"[\d:]", "", pinyin.lower()).split()
        for word in words:
            dictionary.glosses[word].update(weights)
            references += [(word, fold(target)) for target in _REFERENCE.findall(senses)]
            if len(syllables) == len(word):
                for char, syllable in zip(word, syllables, strict=True):
                    readings[char][syllable] += 5 if pinyin[0].isupper() else 1
    for word, target in references:
        if target != word and (len(word) > 1 or not dictionary.glosses[word]):
            dictionary.glosses[word].update(dictionary.glosses.get(target, {}))
    dictionary.readings = {char: counts.most_common(1)[0][0] for char, counts in readings.items()}
    return dictionary


def read_names(corpora: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each foreign name of CC-CEDICT with its Latin spelling."""
    for words, pinyin, senses in _entries(corpora / _CEDICT):
        name = _NAME.match(senses) if pinyin[0].isupper() else None
        if name and name[1].lower().replace(" ", "") != re.sub(r"[\d: ]", "", pinyin.lower()):
            yield from ((word, name[1].split()) for word in words)


def _entries(path: Path) -> Iterator[tuple[list[str], str, str]]:
    """Yield the folded spellings, the pinyin and the senses of each entry."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for match in filter(None, map(_ENTRY.match, lines)):
            spellings = dict.fromkeys((fold(match[1]), fold(match[2])))
            yield list(filter(is_word, spellings)), match[3], match[4]


def _gloss_weights(senses: str, is_name: bool, seen: Counter[str]) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for rank, sense in enumerate(senses.split("/")):
        if _NO_GLOSS.match(sense) or (_REFERENCE.search(sense) and "," not in sense):
            continue
        bare = _ASIDE.sub(" ", _ASIDE.sub(" ", sense))
        for place, gloss in enumerate(re.split("[;,]", bare)):
            gloss = _NOISE.sub(" ", gloss)
            tokens = [gloss[start:end] for start, end in english.token_spans(gloss)]
            tokens = [token for token in tokens if token[-1].isalnum() or len(token) > 3]
            seen.update(tokens)
            is_function = [token.lower() in english.FUNCTION_WORDS for token in tokens]
            shares = [0.15 if minor and not all(is_function) else 1.0 for minor in is_function]
            # After a name's first comma comes a description, not a translation.
            weight = (0.15 if is_name and place else 1.0) / math.sqrt(1 + rank / 2)
            for token, share in zip(tokens, shares, strict=True):
                weights[english.stem(token)] += weight * share / max(1.0, sum(shares))
    return weights


def read_frequencies(path: Path) -> Counter[str]:
    """Count folded words."""
    counts: Counter[str] = Counter()
    for line in path.read_text("utf-8").splitlines():
        word, count = line.split()
        counts[fold(word)] += int(count)
    return counts
