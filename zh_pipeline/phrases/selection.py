"""Turn classified candidates into the pairs that are reported."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from zh_pipeline.alignment.languages import LANGUAGES, Language
from zh_pipeline.alignment.segments import one_line
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.results import PhrasePair, SentenceMatch, Words, WordsAndLinks
from zh_pipeline.phrases.sentence import Sentence

Choice = tuple[int, int, int, int, float]
"""A row of spans, and its score."""

LINKED = 0.4
"""The least chance of a word link that a phrase table shows."""

_PAIRED = '() [] {} 【】 《》 〈〉 「」 『』 “” "" `` $$'.split()
_BRACKETS = re.escape("".join(_PAIRED))
_BRACKET = re.compile(f"[{_BRACKETS}（）]")
_ENCLOSED = re.compile(
    "|".join(f"{re.escape(p[0])}[^{_BRACKETS}]*{re.escape(p[1])}" for p in _PAIRED)
)
_NARROWED = str.maketrans("（）", "()")


def select(candidates: Candidates, chances: np.ndarray, threshold: float) -> list[Choice]:
    """Give each phrase its likeliest counterpart, if no other phrase has a better claim to it."""
    spans, chances = candidates.spans[chances >= threshold], chances[chances >= threshold]
    zh, other = candidates.zh, candidates.other
    order = np.argsort(-chances, kind="stable")
    seen, chosen = set(), {}
    for (a, b, c, d), chance in zip(spans[order].tolist(), chances[order].tolist(), strict=True):
        if (zh_run := closed(zh, a, b)) and zh_run not in seen:
            seen.add(zh_run)
            if (run := closed(other, c, d)) and run not in chosen:
                chosen[run] = *zh_run, *run, chance
    return sorted(chosen.values())


def closed(sentence: Sentence, start: int, end: int) -> tuple[int, int] | None:
    """Take in the bracket or quotation mark next to a phrase that needs it, or else give up."""
    if not _BRACKET.search(sentence.phrase(start, end)):
        return start, end
    for before, after in (0, 0), (0, 1), (1, 0), (1, 1):
        run = max(0, start - before), min(len(sentence), end + after)
        rest, count = sentence.phrase(*run).translate(_NARROWED), 1
        while count:
            rest, count = _ENCLOSED.subn("", rest)
        if not _BRACKET.search(rest):
            return run
    return None


def phrase_pairs(
    candidates: Candidates, chosen: Sequence[Choice], match: SentenceMatch, *written: str
) -> Iterator[PhrasePair]:
    """Describe the chosen pairs. `written` is the two sentences as the documents have them."""
    zh, other = candidates.zh, candidates.other
    zh_places = _places(written[0], zh.text, match.zh_offsets[0])
    places = _places(written[1], other.text, match.other_offsets[0])
    zh_sentence, zh_words, words = (
        one_line(zh.text),
        *table_words(zh, other, LANGUAGES[candidates.language]),
    )
    links = np.argwhere(candidates.links.chances > LINKED).tolist() if candidates.links else []
    for a, b, c, d, chance in chosen:
        (zh_start, zh_end), (start, end) = zh.bounds(a, b), other.bounds(c, d)
        zh_phrase = zh.text[zh_start:zh_end]
        own = tuple((i - a, j - c) for i, j in links if a <= i < b and c <= j < d)
        yield PhrasePair(
            zh_phrase if zh_phrase.isprintable() else one_line(zh_phrase),
            other.text[start:end],
            round(chance, 3),
            zh_sentence,
            other.text,
            (zh_places[zh_start], zh_places[zh_end - 1] + 1),
            (places[start], places[end - 1] + 1),
            WordsAndLinks(zh_words[a:b], words[c:d], own),
        )


def table_words(zh: Sentence, other: Sentence, language: Language) -> tuple[Words, Words]:
    """Give both sentences' tokens as a phrase table spells them."""
    zh_words = tuple("".join(word.split()) for word in zh.words)
    return zh_words, tuple(map(str.lower, other.spelled(language.canonical)))


def _places(written: str, joined: str, start: int) -> Sequence[int]:
    """Place each character of `joined` in a document that has it as `written`, at `start`."""
    if written == joined:
        return range(start, start + len(written))
    places = (place for place, char in enumerate(written, start) if not char.isspace())
    return [-1 if char.isspace() else next(places) for char in joined]
