"""Follow runs of Chinese words through their links to runs of words in the translation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from zh_pipeline.alignment.compounds import word_starts
from zh_pipeline.alignment.glossary.function_words import ZH_FUNCTION_WORDS
from zh_pipeline.alignment.languages import Language
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.links import Link
from zh_pipeline.alignment.numerals import NUMERAL
from zh_pipeline.alignment.tokens import zh_key, zh_spans

WORD_JOINERS = ("-", "'", "’")
_MOST_ZH_WORDS, _MOST_OTHER_WORDS = 6, 8


class Side(NamedTuple):
    """One side of a sentence pair."""

    text: str
    spans: list[tuple[int, int]]
    words: list[str]
    keys: list[str]
    is_content: list[bool]

    def written(self, start: int, end: int) -> str:
        """Return a run of words as it stands in the text."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]]


class Sighting(NamedTuple):
    """Words `zh_start` to `zh_end` of one pair are translated by words `start` to `end`."""

    pair: int
    zh_start: int
    zh_end: int
    start: int
    end: int
    support: float
    """The lesser of the two sides' shares of content words that are linked."""
    loose_words: frozenset[int]
    """The pair's Chinese content words that have no link."""


def zh_side(text: str, lexicon: Lexicon) -> Side:
    """Analyse a Chinese sentence."""
    spans = zh_spans(text, lexicon)
    words = [text[start:end] for start, end in spans]
    keys = list(map(zh_key, words))
    is_content = [key[0].isalpha() and key not in ZH_FUNCTION_WORDS for key in keys]
    for place in range(1, len(keys)):  # a measure word belongs to its number
        is_content[place] &= not (len(keys[place]) == 1 and _is_number(keys[place - 1]))
    return Side(text, spans, words, keys, is_content)


def other_side(text: str, lexicon: Lexicon) -> Side:
    """Analyse a sentence of the translation."""
    language = lexicon.language
    spans = language.token_spans(text)
    words = [language.canonical(text[start:end]) for start, end in spans]
    is_content = [
        word[0].isalpha() and word.lower() not in language.function_words for word in words
    ]
    keys = list(map(language.key, words))
    starts = word_starts(keys, lexicon.compounds) if lexicon.compounds else []
    for start, end in pairwise([*starts, len(keys)]):
        if end - start > 1:  # bị is a function word, but not in thiết bị
            is_listed = " ".join(words[start:end]).lower() in language.function_words
            is_content[start:end] = [any(is_content[start:end]) and not is_listed] * (end - start)
    return Side(text, spans, words, keys, is_content)


def zh_runs(zh: Side) -> Iterator[tuple[int, int]]:
    """Yield each short run of content words that is not a count of something."""
    for start, first in enumerate(zh.keys):
        if not _is_number(first):
            for end in range(start + 1, min(start + _MOST_ZH_WORDS, len(zh.keys)) + 1):
                if not zh.is_content[end - 1]:
                    break
                yield start, end


def _is_number(key: str) -> bool:
    return key[0].isdigit() or bool(NUMERAL.fullmatch(key.removeprefix("第")))


def sightings(
    pair: int, zh: Side, other: Side, links: Sequence[Link], language: Language
) -> Iterator[Sighting]:
    """Yield the runs whose translation is a run too, with no word in it that belongs elsewhere."""
    targets: list[list[int]] = [[] for _ in zh.keys]
    sources: list[list[int]] = [[] for _ in other.keys]
    for link in links:
        if zh.is_content[link.zh] and other.is_content[link.other]:
            targets[link.zh].append(link.other)
            sources[link.other].append(link.zh)
    loose = frozenset(n for n, found in enumerate(targets) if zh.is_content[n] and not found)
    for zh_start, zh_end in zh_runs(zh):
        if not (targets[zh_start] and targets[zh_end - 1]):
            continue
        reached = [target for word in targets[zh_start:zh_end] for target in word]
        start, end = _whole_words(other, min(reached), max(reached) + 1)
        if start > 1 and not sources[start - 1] and _continues_name(other, start):
            start -= 1
        if end - start <= _MOST_OTHER_WORDS and all(
            (other.is_content[place] or other.words[place].lower() in language.inside_terms)
            and (not sources[place] or any(zh_start <= s < zh_end for s in sources[place]))
            for place in range(start, end)
        ):
            if _is_number(zh.keys[zh_end - 1]) and other.words[start].islower():
                continue  # only a name ends in a numeral
            support = min(
                sum(map(bool, targets[zh_start:zh_end])) / (zh_end - zh_start),
                len(set(reached)) / sum(other.is_content[start:end]),
            )
            yield Sighting(pair, zh_start, zh_end, start, end, support, loose)


def _continues_name(side: Side, place: int) -> bool:
    """Say whether a word and the one before it are capitalised, in the middle of a sentence."""
    earlier, before, word = side.words[place - 2 : place + 1]
    return earlier.islower() and before.istitle() and word.istitle() and side.is_content[place - 1]


def _whole_words(side: Side, start: int, end: int) -> tuple[int, int]:
    """Widen a run so that it does not stop inside Xi-feng or Zhan’ao."""

    def is_joint(place: int) -> bool:
        return (
            0 < place < len(side.words) - 1
            and side.words[place] in WORD_JOINERS
            and side.spans[place - 1][1] + 1 == side.spans[place + 1][0]
        )

    while is_joint(start - 1):
        start -= 2
    while is_joint(end):
        end += 2
    return start, end
