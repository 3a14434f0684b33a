"""Keywords: the nouns and compounds that a document uses far more than the language does."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.fitness import boilerplate
from zh_pipeline.salience.paper.background import background_of
from zh_pipeline.salience.words import Word, stop_words
from zh_pipeline.text.script import fold

DEFAULT_COUNT = 10
_MAX_WORDS = 4
_HEADS = {"NOUN", "PROPN", "X", "PART"}  # affixes such as 半 and 府 are tagged PART
_MODIFIERS = _HEADS | {"VERB", "ADJ"}
_PARTICLES = set("的之地得了着过等们吗呢吧啊所是有在为")
_ABSORBED = 0.6  # the share of a phrase's uses that a longer one needs to take its place

Phrase = tuple[str, ...]


def keywords(document: Document, count: int = DEFAULT_COUNT) -> list[str]:
    """Give up to `count` phrases as they are first written, best first, none inside another."""
    uses = Counter[Phrase]()
    written: dict[Phrase, Sequence[Word]] = {}
    for words, skipped in zip(document.tagged_words, boilerplate(document), strict=True):
        for phrase in () if skipped else _candidates(words):
            key = tuple(fold(word.text) for word in phrase)
            uses[key] += 1
            written.setdefault(key, phrase)
    phrases = _whole_phrases(uses, written)
    idf = background_of(document.store).idf
    scores = {
        key: math.log1p(uses[key]) ** 1.5 * _weight(key, idf(key).tolist()) for key in phrases
    }
    chosen: dict[str, str] = {}
    for key in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(chosen) == count:
            break
        joined = "".join(key)
        if not any(joined in other or other in joined for other in chosen):
            chosen[joined] = _spell(written[key])
    return list(chosen.values())


def _candidates(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    start = 0
    for end, word in enumerate(words, 1):
        folded = fold(word.text)
        is_content = word.pos in _MODIFIERS and folded[0].isalpha() and folded not in _PARTICLES
        if not is_content or (len(folded) > 1 and folded in stop_words()):
            start = end
        elif word.pos in _HEADS:
            for first in range(max(start, end - _MAX_WORDS), end):
                if end - first > 1 or len(folded) > 1:
                    yield words[first:end]


def _whole_phrases(uses: Counter[Phrase], written: dict[Phrase, Sequence[Word]]) -> list[Phrase]:
    """Keep words, names and recurring compounds, less those that live inside a longer one."""
    kept = [key for key in uses if len(key) == 1 or uses[key] > 1 or _is_name(written[key])]
    inside: dict[Phrase, int] = defaultdict(int)
    for key in kept:
        for size in range(1, len(key)):
            for part in (key[start : start + size] for start in range(len(key) - size + 1)):
                inside[part] = max(inside[part], uses[key])
    return [key for key in kept if inside[key] < _ABSORBED * uses[key]]


def _is_name(phrase: Sequence[Word]) -> bool:
    return phrase[0].entity == "B" and all(word.entity == "I" for word in phrase[1:])


def _weight(key: Phrase, idf: Sequence[float]) -> float:
    return max(idf) + 0.3 * (sum(idf) - max(idf)) + 0.5 * min(len(key), 2)


def _spell(phrase: Sequence[Word]) -> str:
    text = phrase[0].text
    for word in phrase[1:]:
        text += " " * (text[-1] + word.text[0]).isascii() + word.text
    return text
