"""The four scores of a phrase table (Koehn, Och and Marcu 2003), from counts."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from math import prod
from typing import NamedTuple

from zh_pipeline.phrases.results import Words, WordsAndLinks

_WordPair = tuple[str | None, str | None]  # None stands opposite an unlinked word


class ScoredPhrase(NamedTuple):
    """One line of a phrase table."""

    phrase: WordsAndLinks
    """With its commonest links."""
    scores: tuple[float, float, float, float]
    """P(Chinese | other) by phrase and by word, then P(other | Chinese) by phrase and by word."""
    counts: tuple[int, int, int]
    """Of the other phrase, the Chinese one, and the pair."""


def score_phrases(
    occurrences: Iterable[WordsAndLinks], wanted: Container[Words] | None = None
) -> Iterator[ScoredPhrase]:
    """Score each distinct pair, or those whose Chinese side is `wanted`."""
    seen = Counter(occurrences)
    zh_counts, other_counts = Counter[Words](), Counter[Words]()
    pair_counts, word_pairs = Counter[tuple[Words, Words]](), Counter[_WordPair]()
    usual: dict[tuple[Words, Words], WordsAndLinks] = {}
    for phrase, count in seen.most_common():
        zh_counts[phrase.zh] += count
        other_counts[phrase.other] += count
        for word_pair in _word_pairs(phrase):
            word_pairs[word_pair] += count
        if wanted is None or phrase.zh in wanted:
            pair_counts[phrase[:2]] += count
            usual.setdefault(phrase[:2], phrase)
    totals = Counter[str | None](), Counter[str | None]()
    for (zh_word, word), count in word_pairs.items():
        totals[0][zh_word] += count
        totals[1][word] += count

    def by_word(phrase: WordsAndLinks, side: int) -> float:
        chances: dict[int, list[float]] = {}
        for link, pair in zip(_padded_links(phrase), _word_pairs(phrase), strict=True):
            if link[side] >= 0:
                chance = word_pairs[pair] / totals[1 - side][pair[1 - side]]
                chances.setdefault(link[side], []).append(chance)
        return prod(sum(own) / len(own) for own in chances.values())

    for (zh, other), count in pair_counts.items():
        phrase, counts = usual[zh, other], (other_counts[other], zh_counts[zh], count)
        scores = count / counts[0], by_word(phrase, 0), count / counts[1], by_word(phrase, 1)
        yield ScoredPhrase(phrase, scores, counts)


def _padded_links(phrase: WordsAndLinks) -> list[tuple[int, int]]:
    """Link each unlinked word to -1."""
    rows, columns = {row for row, _ in phrase.links}, {column for _, column in phrase.links}
    return [
        *phrase.links,
        *((row, -1) for row in range(len(phrase.zh)) if row not in rows),
        *((-1, column) for column in range(len(phrase.other)) if column not in columns),
    ]


def _word_pairs(phrase: WordsAndLinks) -> list[_WordPair]:
    zh, other = (*phrase.zh, None), (*phrase.other, None)
    return [(zh[row], other[column]) for row, column in _padded_links(phrase)]
