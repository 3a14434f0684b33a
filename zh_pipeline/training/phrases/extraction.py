"""Extract the phrase pairs that are consistent with word links (Koehn, Och and Marcu 2003)."""

from collections.abc import Iterator

import numpy as np

from zh_pipeline.alignment.languages import Language
from zh_pipeline.phrases.projection import project
from zh_pipeline.phrases.results import WordsAndLinks
from zh_pipeline.phrases.sentence import LONGEST, SYLLABLE, Sentence

Run = tuple[int, int]

_LINKED, _STRAY, _SURE = 0.25, 0.45, 0.6
_MOST_UNLINKED = 0.34  # the share of a side's content words
# Chinese has no word for these, yet a Vietnamese noun phrase is not whole without them.
_PLURALS = frozenset(("các", "những"))
_CLASSIFIERS = frozenset(
    "bài bộ bức căn chiếc chuyến con cơn cuộc cuốn khoản món ngôi nền sự tấm trận việc vụ".split()
)
_OPENING = _PLURALS | set("của đã đang sẽ và là một the a an of and to".split())


def content_flags(zh: Sentence, other: Sentence, language: Language) -> list[np.ndarray]:
    """Flag both sides' tokens that a translation should not leave out."""
    minor = [language.canonical(word).lower() in language.function_words for word in other.words]
    in_word = np.append(other.relations == SYLLABLE, False)
    is_minor = np.array(minor, bool) & ~in_word[:-1] & ~in_word[1:]
    is_short = np.array([len(word) == 1 and not word.isascii() for word in zh.words], bool)
    return [~zh.marks & ~is_short, ~other.marks & ~is_minor]


def consistent_pairs(
    zh: Sentence, other: Sentence, language: Language, chances: np.ndarray, runs: np.ndarray
) -> dict[Run, Run]:
    """Give each Chinese run the phrase that its links reach, if the two keep to each other.

    Links are chances here, so a faint stray one neither stretches a phrase nor rules it out.
    """
    zh_content, content = content_flags(zh, other, language)
    chances = chances * ~zh.marks[:, None] * ~other.marks
    keys, joined = list(map(language.key, other.words)), other.relations == SYLLABLE
    totals, pairs = chances.sum(axis=0), {}
    for a, b, *run in project(chances, runs, other.marks, joined, other.constituents, 1).tolist():
        inside = chances[a:b].sum(axis=0)
        outside = totals - inside
        start, end = _completed(other, keys, content, inside, outside, *run)
        covered = chances[a:b, start:end].sum(axis=1)
        leaked = chances[a:b][:, content].sum(axis=1) - chances[a:b, start:end][
            :, content[start:end]
        ].sum(axis=1)
        zh_missed = zh_content[a:b] & (covered < _LINKED)
        missed = (content & (inside < _LINKED))[start:end]
        if (
            0 < end - start <= LONGEST
            and content[start:end].any()
            and not (missed & (outside[start:end] > _STRAY)).any()
            and not ((leaked > _STRAY) & (covered < _STRAY)).any()
            and not (zh_missed[0] or zh_missed[-1])
            and zh_missed.mean() <= _MOST_UNLINKED
            and missed.mean() <= 0.5
        ):
            pairs[a, b] = start, end
    return pairs


def _completed(
    other: Sentence,
    keys: list[str],
    content: np.ndarray,
    inside: np.ndarray,
    outside: np.ndarray,
    start: int,
    end: int,
) -> Run:
    """Drop function words from the edges; take in the rest of a word or name, and a classifier."""
    while start < end and not content[start] and inside[start] < _SURE:
        start += 1
    while (
        start < end
        and not content[end - 1]
        and (inside[end - 1] < _SURE or keys[end - 1] in _OPENING)
    ):
        end -= 1
    words, is_free = other.words, outside < np.maximum(inside, _LINKED)

    def holds_on(place: int) -> bool:
        is_name = place > 1 and words[place - 1][0].isupper() and words[place][0].isupper()
        return is_name or other.relations[place] == SYLLABLE

    while start < end < len(other) and is_free[end] and holds_on(end):
        end += 1
    while 0 < start < end and is_free[start - 1] and holds_on(start):
        start -= 1
    for leaders in (_CLASSIFIERS, _PLURALS) if start < end and not words[start].isdigit() else ():
        if start and keys[start - 1] in leaders and other.relations[start - 1] != SYLLABLE:
            start -= bool(outside[start - 1] < _SURE)
    return start, end


def all_consistent(sentence: WordsAndLinks, longest: int = 5) -> Iterator[WordsAndLinks]:
    """Yield what a translation system learns: every pair of runs that no link leaves.

    The Chinese run has up to `longest` words. The other may take in one unlinked word at each end.
    """
    zh, other, links = sentence
    reached = {column for _, column in links}
    for a in range(len(zh)):
        for b in range(a + 1, min(len(zh), a + longest) + 1):
            inside = [(row, column) for row, column in links if a <= row < b]
            if not inside:
                continue
            c, d = min(column for _, column in inside), max(column for _, column in inside) + 1
            if d - c > 2 * longest or sum(c <= column < d for _, column in links) > len(inside):
                continue
            for start in {c, c - (c > 0 and c - 1 not in reached)}:
                own = tuple((row - a, column - start) for row, column in inside)
                for end in {d, d + (d < len(other) and d not in reached)}:
                    yield WordsAndLinks(zh[a:b], other[start:end], own)
