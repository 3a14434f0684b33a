"""Read the parallel text that the bundled models may learn from, as short sentence pairs."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from zh_pipeline.training.files import read_unpacked

SOURCES = {
    "tatoeba": "bitext/tatoeba/zh-en.tsv",
    "tico19": "bitext/tico19/zh-en.tsv.xz",
    "bible": "bitext/bible/zhHant-en.tsv.xz",
    "law": "bitext/taiwan-law/articles.zhHant-en.tsv.xz",
}
_MOST_CHARACTERS = 90
_PAIRS_PER_LAW = 60  # many statutes, a little of each, give the widest vocabulary
_ZH_BREAK = re.compile(r"(?<=[。：])(?:[一二三四五六七八九十]+、)?")
_EN_BREAK = re.compile(r"(?<=[a-z)][.:;])\s+(?:\(?\d{1,2}[.)]\s*|(?=[A-Z]))")
HELD_OUT_LAWS = frozenset({"N0030001", "J0170001"})  # the glossary was tried and judged on these


def read_rows(path: Path) -> list[list[str]]:
    """Read a corpus table, compressed or not."""
    data = read_unpacked(path)
    return [line.split("\t") for line in data.decode("utf-8").split("\n") if line]


def read_pairs(corpora: Path, source: str) -> list[tuple[str, str]]:
    """Return the distinct short pairs of a source, in a fixed random order."""
    rows = read_rows(corpora / SOURCES[source])
    random.Random(0).shuffle(rows)
    pairs = _statute_sentences(rows) if source == "law" else ((row[0], row[1]) for row in rows)
    return list(dict.fromkeys((zh, en) for zh, en in pairs if len(zh) <= _MOST_CHARACTERS))


def _statute_sentences(rows: list[list[str]]) -> Iterator[tuple[str, str]]:
    """Cut the articles whose two sides fall into as many pieces, of matching lengths."""
    taken: dict[str, int] = {}
    for zh, en, law, *_ in rows:
        if law in HELD_OUT_LAWS or taken.get(law, 0) >= _PAIRS_PER_LAW:
            continue
        zh_pieces = [piece for piece in _ZH_BREAK.split(zh) if piece.strip()]
        en_pieces = _EN_BREAK.split(en)
        if len(zh_pieces) == len(en_pieces):
            pairs = list(zip(zh_pieces, en_pieces, strict=True))
            if all(2 * len(a) <= len(b) <= 7 * len(a) + 10 for a, b in pairs):
                taken[law] = taken.get(law, 0) + len(pairs)
                yield from pairs
