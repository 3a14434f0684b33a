"""Score each stage of the miner on data that it has not learned from."""

import random
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from zh_pipeline.alignment.languages import VIETNAMESE, Language
from zh_pipeline.alignment.segments import one_line
from zh_pipeline.phrases import parsing
from zh_pipeline.phrases.documents import pair_documents
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.results import Mined
from zh_pipeline.phrases.texts import cut_sentences

Figures = dict[str, float]
Row = dict[str, Any]

NTREX = {"zh-CN": "ref.zho-CN", "zh-TW": "ref.zho-TW", "vi": "ref.vie", "en": "src.eng"}
_HIDDEN = 500


def letters(text: str) -> str:
    """Keep what counts when phrases are compared."""
    return re.sub(r"[\W_]", "", text.casefold())


def retrieval(hits: int, found: int, wanted: int) -> Figures:
    """Give precision, recall and F1 in percent."""
    f1 = 200 * hits / (found + wanted)
    return {"precision": 100 * hits / max(found, 1), "recall": 100 * hits / wanted, "f1": f1}


def read_xquad(corpora: Path) -> list[Row]:
    """Read the paragraph pairs with their gold phrases."""
    return list(srsly.read_jsonl(corpora / "gold" / "phrases-xquad.jsonl"))


def _gold(row: Row) -> set[tuple[str, str]]:
    return {(letters(pair["zh"]), letters(pair["vi"])) for pair in row["pairs"]}


def score_gold(rows: Sequence[Row], results: Iterable[Mined]) -> Figures:
    """The gold is not exhaustive, so precision covers the pairs whose Chinese side is in it."""
    hits = judged = wanted = mined = length = 0
    for row, result in zip(rows, results, strict=True):
        gold, found = _gold(row), {(letters(p.zh), letters(p.other)) for p in result.pairs}
        hits, wanted = hits + len(gold & found), wanted + len(gold)
        judged += sum(zh in dict(gold) for zh, _ in found)
        mined, length = mined + len(found), length + len(letters(row["zh"]))
    return retrieval(hits, judged, wanted) | {"density": 100 * mined / length}


def coverage(miner: Miner, rows: Sequence[Row]) -> Figures:
    """Give the share of the gold pairs that each source of candidates holds."""
    names = ("Chinese tree", "Vietnamese tree", "both trees", "Chinese proposed", "pair proposed")
    counts = np.zeros(len(names))
    for row in rows:
        matches = miner.match(cut_sentences(row["zh"]), cut_sentences(row["vi"]), VIETNAMESE)
        zh = [one_line(row["zh"][slice(*match.zh_offsets)]) for match in matches]
        others = [one_line(row["vi"][slice(*match.other_offsets)]) for match in matches]
        trees: tuple[set[str], set[str]] = set(), set()
        proposed = set()
        for found in miner.candidates(
            parsing.parse(parsing.chinese_parser(), zh), others, VIETNAMESE
        ):
            for tree, side in zip(trees, (found.zh, found.other), strict=True):
                tree |= {letters(side.phrase(a, a + n)) for a, n in np.argwhere(side.constituents)}
            proposed |= {
                (letters(found.zh.phrase(a, b)), letters(found.other.phrase(c, d)))
                for a, b, c, d in found.spans
            }
        for pair in _gold(row):
            in_trees = pair[0] in trees[0], pair[1] in trees[1]
            counts += (*in_trees, all(in_trees), pair[0] in dict(proposed), pair in proposed)
    return dict(zip(names, 100 * counts / sum(len(_gold(row)) for row in rows), strict=True))


def unrelated_share(
    miner: Miner, rows: Sequence[Row], related: Sequence[Mined], step: int
) -> float:
    """Mine each paragraph with the translation of the one `step` further on; compare the yields."""
    others = [*rows[step:], *rows[:step]]
    mined = miner.mine_all((a["zh"], b["vi"]) for a, b in zip(rows, others, strict=True))
    return 100 * sum(len(m.pairs) for m in mined) / sum(len(m.pairs) for m in related)


def read_ntrex(corpora: Path, language: str) -> list[str]:
    """Read the lines of one language."""
    path = corpora / "bitext" / "ntrex" / f"newstest2019-{NTREX[language]}.txt"
    return path.read_text("utf-8").rstrip("\n").split("\n")


def hidden_sentences(
    miner: Miner,
    zh: list[str],
    other: list[str],
    language: Language,
    parts: Sequence[range],
    seed: int = 0,
) -> list[Figures]:
    """Give 500 lines to both sides and each other line to one, shuffle both, and match.

    Each of `parts` is scored by the matches of its own Chinese lines.
    """
    rng = random.Random(seed)
    lines = rng.sample(range(len(zh)), len(zh))
    shared, rest = lines[:_HIDDEN], lines[_HIDDEN:]
    orders = [rng.sample(own, len(own)) for own in (shared + rest[::2], shared + rest[1::2])]
    sides = [[text[n] for n in order] for text, order in zip((zh, other), orders, strict=True)]
    ends = [np.array([*accumulate(len(line) + 1 for line in side)]) for side in sides]

    def lines_of(side: int, offsets: tuple[int, int]) -> list[int]:
        first, last = ends[side].searchsorted(offsets, "right")
        return orders[side][first : last + 1]

    found = {
        (a, b)
        for match in miner.match(cut_sentences(sides[0]), cut_sentences(sides[1]), language)
        for a in lines_of(0, match.zh_offsets)
        for b in lines_of(1, match.other_offsets)
    }
    figures = []
    for part in parts:
        right = [a == b for a, b in found if a in part]
        figures.append(retrieval(sum(right), len(right), sum(line in part for line in shared)))
    return figures


def ntrex_documents(corpora: Path, language: str) -> list[list[str]]:
    """Group the lines by article."""
    ids = (corpora / "bitext" / "ntrex" / "DOCUMENT_IDS.tsv").read_text("utf-8").split("\n")
    lines = zip(ids, read_ntrex(corpora, language), strict=False)
    return [[line for _, line in own] for _, own in groupby(lines, key=lambda pair: pair[0])]


def hidden_documents(miner: Miner, zh: list[list[str]], other: list[list[str]]) -> Figures:
    """Give half the articles to both sides and each other to one; drop a third of each's lines."""
    rng, half = random.Random(0), len(zh) // 2
    numbers = rng.sample(range(len(zh)), len(zh))
    orders = [sorted(numbers[:half] + numbers[half + side :: 2]) for side in (0, 1)]
    rng.shuffle(orders[1])
    sides = (
        ["\n\n".join(line for line in texts[n] if rng.random() > 1 / 3) for n in order]
        for texts, order in zip((zh, other), orders, strict=True)
    )
    found = pair_documents(miner, *sides)
    return retrieval(sum(orders[0][a] == orders[1][b] for a, b in found), len(found), half)
