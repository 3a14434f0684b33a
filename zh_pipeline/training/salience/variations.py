"""Rebuild written documents in other shapes, so that the ranker does not depend on one layout."""

import random
import re
from collections.abc import Sequence

_CLAUSE = re.compile(r"[^，。；：！？\n]+")
_ATTRIBUTION = re.compile(r".{0,14}(?:表示|指出|強調|說|提到|認為)")
_DATE = re.compile(
    r"[今昨本](?:[天日]|(?=[（(]))(?:[（(]\d+日?[）)]日?)?(?:[上下中]午|晚間|晚上)?|\d+月\d+日"
)
_FILLERS = (
    "就是 就是說 然後 那 這個 那個 其實 所以 我覺得 可能 我們 因為 但是 的話 比如說 這樣的 一些 對"
).split()


def without_paragraphs(sentences: Sequence[str]) -> list[str]:
    """The text as it comes from a tool that keeps no line breaks."""
    return [sentence.rstrip() for sentence in sentences]


def without_date(sentences: Sequence[str]) -> list[str]:
    """The news as papers write it that do not open with the day."""
    return [_DATE.sub("", sentence) for sentence in sentences[:3]] + list(sentences[3:])


def _hesitate(clause: str, rate: float, rng: random.Random) -> str:
    spoken = "".join(rng.choice(_FILLERS) + c if rng.random() < rate / 12 else c for c in clause)
    return rng.choice(_FILLERS) + spoken if rng.random() < rate else spoken


def as_transcript(sentences: Sequence[str], talk: Sequence[str], rng: random.Random) -> list[str]:
    """The text as a recogniser might hear it said: out of order, hesitant and cut anywhere.

    `talk` holds sentences of real speech, which come in as digressions.
    """
    paragraphs = "".join(sentences).split("\n")
    rng.shuffle(paragraphs)
    clauses = [c for c in _CLAUSE.findall("\n".join(paragraphs)) if not _ATTRIBUTION.fullmatch(c)]
    transcript = []
    while clauses:
        size, rate = rng.choice((1, 2, 2, 3, 3, 4, 5, 6)), rng.random()
        said, clauses = clauses[:size], clauses[size:]
        transcript.append("，".join(_hesitate(clause, rate, rng) for clause in said) + "。")
        while rng.random() < 0.3:
            transcript.append(rng.choice(talk).strip())
    return transcript
