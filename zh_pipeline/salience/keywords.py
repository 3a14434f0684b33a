"""Keywords: the nouns and compounds that a document uses far more than the language does."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from zh_pipeline.salience.document import Document
from zh_pipeline.salience.fitness import boilerplate
from zh_pipeline.salience.paper.background import background_of
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.salience.words import Word, stop_words
from zh_pipeline.text.script import fold

_MAX_WORDS = 4
_NOUNS = {"NOUN", "PROPN", "X", "PART"}  # affixes such as 半 and 府 are tagged PART
_MODIFIERS = _NOUNS | {"VERB", "ADJ"}
_TIMES = "今天 昨天 明天 今日 今年 去年 明年 上午 下午 晚上 日前 目前 未来 过去".split()
_EMPTY = {*"的之地得了着过等们吗呢吧啊所是有在为", *_TIMES}
_ABSORBED = 0.6  # the share of a phrase's uses that a longer one needs to take its place
_MAX_IDF = 6.0  # beyond this a word is as likely to be a slip of the segmenter as a term

Phrase = tuple[str, ...]


class Keywords:
    """Finds the keywords of a document or of its sections. It parses when first asked."""

    def __init__(self, document: Document, salience: Sequence[float] | None = None) -> None:
        """`salience` is the default summarizer's, where that has been worked out already."""
        self._document, self._known_salience = document, salience

    def best(self, count: int, section: range | None = None) -> list[str]:
        """Give up to `count` phrases as first written, best first, no two sharing a word.

        A section's are those that the rest of the document uses least.
        """
        if not count:
            return []
        uses, emphasis = Counter[Phrase](), dict[Phrase, float]()
        written: dict[Phrase, Sequence[Word]] = {}
        for index in section or range(len(self._document)):
            for key, phrase in self._phrases[index]:
                uses[key] += 1
                emphasis[key] = emphasis.get(key, 0) + 1 + self._salience[index]
                written.setdefault(key, phrase)
        keys = _whole_phrases(uses, written)
        words = list({word for key in keys for word in key})
        rarity = background_of(self._document.store).idf(words).clip(max=_MAX_IDF)
        idf = dict(zip(words, rarity.tolist(), strict=True))
        scores = {
            key: math.log1p(emphasis[key]) ** 1.5
            * _weight([idf[word] for word in key])
            * math.sqrt(uses[key] / self._uses[key])
            for key in keys
        }
        return _distinct(scores, written, count)

    @cached_property
    def _phrases(self) -> list[list[tuple[Phrase, Sequence[Word]]]]:
        sentences = zip(self._document.tagged_words, boilerplate(self._document), strict=True)
        return [
            [] if skipped else [(tuple(fold(w.text) for w in p), p) for p in _candidates(words)]
            for words, skipped in sentences
        ]

    @cached_property
    def _uses(self) -> Counter[Phrase]:
        return Counter(key for phrases in self._phrases for key, _ in phrases)

    @cached_property
    def _salience(self) -> Sequence[float]:
        return self._known_salience or Summarizer()(self._document).salience


def _distinct(
    scores: dict[Phrase, float], written: dict[Phrase, Sequence[Word]], count: int
) -> list[str]:
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for key in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(chosen) == count:
            break
        joined = "".join(key)
        if taken.isdisjoint(key) and not any(joined in c or c in joined for c in chosen):
            taken.update(word for word in key if len(word) > 1)
            chosen[joined] = _spell(written[key])
    return list(chosen.values())


def _candidates(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Yield each run of content words that ends in a noun."""
    words, start = _with_whole_names(words), 0
    for end, word in enumerate(words, 1):
        if word.pos not in _MODIFIERS or not _is_content(word.text):
            start = end
        elif word.pos in _NOUNS:
            for phrase in (words[first:end] for first in range(max(start, end - _MAX_WORDS), end)):
                if _is_well_formed(phrase):
                    yield phrase


def _with_whole_names(words: Sequence[Word]) -> list[Word]:
    """Make one word of a name such as 比爾·蓋茲."""
    joined: list[Word] = []
    for word in words:
        if (
            len(joined) > 1
            and fold(joined[-1].text) == "·"
            and word.pos == joined[-2].pos == "PROPN"
        ):
            dot, first = joined.pop(), joined.pop()
            word = first._replace(text=first.text + dot.text + word.text)
        joined.append(word)
    return joined


@lru_cache(maxsize=10_000)
def _is_content(text: str) -> bool:
    folded = fold(text)
    is_stop_word = folded in _EMPTY or (len(folded) > 1 and folded in stop_words())
    return folded[0].isalpha() and not is_stop_word


def _is_well_formed(phrase: Sequence[Word]) -> bool:
    """A lone character opens a phrase only as a prefix or a surname, and a verb only a pair."""
    first = phrase[0]
    if len(first.text) == 1 and (len(phrase) == 1 or first.pos in ("NOUN", "VERB")):
        return False
    return len(phrase) == 2 or all(word.pos != "VERB" for word in phrase)


def _whole_phrases(uses: Counter[Phrase], written: dict[Phrase, Sequence[Word]]) -> list[Phrase]:
    """Keep words, names and recurring compounds, less those that live inside a longer one."""
    kept = [key for key in uses if uses[key] > 1 or _is_one_term(written[key])]
    inside = Counter[Phrase]()
    for key in kept:
        for size in range(1, len(key)):
            for part in (key[start : start + size] for start in range(len(key) - size + 1)):
                inside[part] = max(inside[part], uses[key])
    return [key for key in kept if inside[key] < _ABSORBED * uses[key]]


def _is_one_term(phrase: Sequence[Word]) -> bool:
    """Say whether words make a name, or a stem with a suffix, as in 圖書 館."""
    first, *rest = phrase
    if len(rest) == 1 and len(rest[0].text) == 1 and len(first.text) > 1:
        return first.pos in _NOUNS or rest[0].pos == "PART"
    return not rest or (first.entity == "B" and all(word.entity == "I" for word in rest))


def _weight(idf: list[float]) -> float:
    """Count the rarest word in full and the others in part, and favour compounds a little."""
    return max(idf) + 0.3 * (sum(idf) - max(idf)) + 0.5 * min(len(idf), 2)


def _spell(phrase: Sequence[Word]) -> str:
    text = phrase[0].text
    for word in phrase[1:]:
        text += " " * (text[-1] + word.text[0]).isascii() + word.text
    return text
