"""Read gold alignments, and damage them in known ways."""

import random
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import srsly

from zh_pipeline.alignment.bitext import Group
from zh_pipeline.training.alignment.bitext import read_rows

_NTREX_FILES = {"en": "newstest2019-src.eng.txt", "vi": "newstest2019-ref.vie.txt"}


class Gold(NamedTuple):
    """Two lists of segments and their true beads."""

    zh: list[str]
    en: list[str]
    beads: list[Group]

    def without(self, zh: Collection[int] = (), en: Collection[int] = ()) -> "Gold":
        """Take segments out. What is left of their beads stays aligned."""
        zh_kept = [n for n in range(len(self.zh)) if n not in zh]
        en_kept = [n for n in range(len(self.en)) if n not in en]
        zh_new, en_new = ({old: new for new, old in enumerate(k)} for k in (zh_kept, en_kept))
        beads: list[Group] = [
            ([zh_new[n] for n in a if n in zh_new], [en_new[n] for n in b if n in en_new])
            for a, b in self.beads
        ]
        return Gold([self.zh[n] for n in zh_kept], [self.en[n] for n in en_kept], beads)

    def part(self, start: int, end: int) -> "Gold":
        """Keep a run of the beads."""
        rest = self.beads[:start] + self.beads[end:]
        return self.without({n for a, _ in rest for n in a}, {n for _, b in rest for n in b})


def read_gold(corpora: Path, name: str) -> list[Gold]:
    """Read one of the gold files of beads."""
    return [
        Gold(row["zh"], row["en"], [(bead["zh"], bead["en"]) for bead in row["beads"]])
        for row in srsly.read_jsonl(corpora / "gold" / f"{name}.jsonl")
    ]


def thirds(documents: Sequence[Gold]) -> tuple[list[Gold], list[Gold]]:
    """Part a set with no dev split into the first third, for tuning, and the rest."""
    if len(documents) > 3:
        return list(documents[: len(documents) // 3]), list(documents[len(documents) // 3 :])
    cuts = [(gold, len(gold.beads) // 3) for gold in documents]  # a few long texts: cut each
    return [g.part(0, cut) for g, cut in cuts], [g.part(cut, len(g.beads)) for g, cut in cuts]


def with_a_fifth_cut(gold: Gold, rng: random.Random) -> Gold:
    """Take a fifth of the translation out, in one stretch."""
    size = len(gold.beads) // 5
    start = rng.randrange(len(gold.beads) - size + 1)
    return gold.without(en={n for _, en in gold.beads[start : start + size] for n in en})


def with_foreign_passage(gold: Gold, foreign: Sequence[str], rng: random.Random) -> Gold:
    """Overwrite a twentieth of the translation with other text, as where editions differ."""
    size = len(gold.beads) // 20
    start = rng.randrange(len(gold.beads) - size + 1)
    replaced = sorted(n for _, en in gold.beads[start : start + size] for n in en)
    texts = dict(enumerate(gold.en)) | dict(zip(replaced, foreign, strict=False))
    return Gold(gold.zh, list(texts.values()), gold.beads[:start] + gold.beads[start + size :])


def with_beads_dropped(gold: Gold, share: float, rng: random.Random) -> Gold:
    """Take one side out of a share of the beads."""
    dropped: tuple[set[int], set[int]] = set(), set()
    for bead in gold.beads:
        if rng.random() < share:
            side = rng.randrange(2)
            dropped[side].update(bead[side])
    return gold.without(*dropped)


def read_ntrex(corpora: Path, script: str, language: str = "en") -> list[Gold]:
    """Read NTREX in `CN` or `TW` script, with the same tenth of the lines merged or dropped."""
    folder = corpora / "bitext" / "ntrex"
    names = (f"newstest2019-ref.zho-{script}.txt", _NTREX_FILES[language], "DOCUMENT_IDS.tsv")
    columns = ([" ".join(row).strip() for row in read_rows(folder / name)] for name in names)
    documents: dict[str, list[tuple[str, str]]] = {}
    for zh, en, document in zip(*columns, strict=True):
        documents.setdefault(document, []).append((zh, en))
    rng = random.Random(0)
    return [_merged_or_dropped(lines, rng) for lines in documents.values()]


def _merged_or_dropped(lines: list[tuple[str, str]], rng: random.Random) -> Gold:
    sides: tuple[list[str], list[str]] = [], []
    beads: list[tuple[list[int], list[int]]] = []
    for pair in lines:
        is_damaged, side, is_merged = rng.random() < 0.1, rng.randrange(2), rng.random() < 0.5
        if is_damaged and is_merged and beads and all(beads[-1]):
            sides[side][-1] += " " * side + pair[side]
        else:
            beads.append(([], []))
        for kept in (1 - side,) if is_damaged else (0, 1):
            beads[-1][kept].append(len(sides[kept]))
            sides[kept].append(pair[kept])
    return Gold(*sides, list(beads))


def two_sided(beads: Sequence[Sequence]) -> set[tuple[frozenset[int], frozenset[int]]]:
    """Keep the beads that are scored: those with segments on both sides."""
    return {(frozenset(bead[0]), frozenset(bead[1])) for bead in beads if bead[0] and bead[1]}


def bead_f1(documents: Sequence[Gold], found: Sequence[Sequence[Sequence]]) -> float:
    """Score beads as right only if both sides are exact."""
    sets = [(two_sided(g.beads), two_sided(f)) for g, f in zip(documents, found, strict=True)]
    return 200 * sum(len(a & b) for a, b in sets) / max(1, sum(len(a) + len(b) for a, b in sets))
