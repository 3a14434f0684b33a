"""Merge the repeats of each phrase pair, across documents."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from zh_pipeline.alignment.languages import LANGUAGES
from zh_pipeline.phrases.results import Mined


class Entry(NamedTuple):
    """A phrase pair, with the score and the sentences of its best occurrence."""

    zh: str
    other: str
    score: float
    occurrences: int
    zh_sentence: str
    other_sentence: str
    language: str


def merge(documents: Iterable[Mined]) -> list[Entry]:
    """List distinct pairs, the commonest first and then the surest.

    Spaces in Chinese, letter case and the ways to type Vietnamese make no difference. A pair is
    shown in its commonest spelling.
    """
    best: dict[tuple[str, str, str], Entry] = {}
    spellings: dict[tuple[str, str, str], Counter[tuple[str, str]]] = {}
    for mined in documents:
        canonical = LANGUAGES[mined.language].canonical
        for zh, other, score, zh_sentence, sentence, *_ in mined.pairs:
            key = "".join(zh.split()), " ".join(canonical(other).lower().split()), mined.language
            if key not in best or score > best[key].score:
                best[key] = Entry(zh, other, score, 0, zh_sentence, sentence, mined.language)
            spellings.setdefault(key, Counter())[zh, other] += 1
    entries = []
    for key, entry in best.items():
        seen = spellings[key]
        zh, other = max(seen, key=lambda pair: (seen[pair], pair[1].islower()))
        entries.append(entry._replace(zh=zh, other=other, occurrences=seen.total()))
    return sorted(entries, key=lambda entry: (-entry.occurrences, -entry.score))
