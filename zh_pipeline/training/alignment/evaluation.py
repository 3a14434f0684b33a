"""Score the aligner on the gold sets."""

import random
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import srsly

from zh_pipeline.alignment.aligner import DOUBTFUL, Aligner
from zh_pipeline.alignment.bitext import Bead
from zh_pipeline.training.alignment import gold
from zh_pipeline.training.alignment.gold import Gold
from zh_pipeline.training.alignment.projection import projected_share

Rows = dict[str, dict[str, float]]

_BANDS = (0.0, 0.5, DOUBTFUL, 0.95, 1.01)


def evaluate_aligner(corpora: Path, encoder: str | None) -> dict[str, Rows]:
    """Score everything; with an encoder, which is slow, only MAC test and the links."""
    aligner = Aligner(encoder=encoder)
    sets = {"MAC test": gold.read_gold(corpora, "sentences-mac-test")}
    if encoder is None:
        rng = random.Random(0)
        sets["MAC test, a fifth cut out"] = [
            gold.with_a_fifth_cut(d, rng) for d in sets["MAC test"]
        ]
        sets["MAC dev (tuned on)"] = gold.read_gold(corpora, "sentences-mac-dev")
        sets["nonfiction"] = gold.read_gold(corpora, "sentences-nonfiction")
        sets["nonfiction, last two thirds"] = gold.thirds(sets["nonfiction"])[1]
        sets["clauses"] = gold.read_gold(corpora, "clauses-tsinghua")
        sets["clauses, last two thirds"] = gold.thirds(sets["clauses"])[1]
        sets["NTREX, Simplified"] = gold.read_ntrex(corpora, "CN")
        sets["NTREX, Traditional"] = gold.read_ntrex(corpora, "TW")
        sets["NTREX, Simplified and Vietnamese"] = gold.read_ntrex(corpora, "CN", "vi")
        sets["NTREX, Traditional and Vietnamese"] = gold.read_ntrex(corpora, "TW", "vi")
    found = {name: [aligner.align(d.zh, d.en).beads for d in docs] for name, docs in sets.items()}
    beads = {
        name: {"F1": gold.bead_f1(documents, found[name])}
        | {
            f"confidence ≥ 0.95: {k}": v
            for k, v in _band(documents, found[name], 0.95, 1.01).items()
        }
        for name, documents in sets.items()
    }
    confidence = {
        f"{low:g} to {min(high, 1):g}": _band(sets["MAC test"], found["MAC test"], low, high)
        for low, high in pairwise(_BANDS)
    }
    return {
        "Beads": beads,
        "Confidence on MAC test": confidence,
        "Links": _links(corpora, aligner),
        "Vietnamese links": _projections(corpora, aligner),
    }


def _band(
    documents: Sequence[Gold], found: list[list[Bead]], low: float, high: float
) -> dict[str, float]:
    """Of the two-sided beads in a band of confidence: their share, and the share that is right."""
    everything = inside = right = 0
    for document, beads in zip(documents, found, strict=True):
        chosen = gold.two_sided([bead for bead in beads if low <= bead.confidence < high])
        everything += len(gold.two_sided(beads))
        inside += len(chosen)
        right += len(chosen & gold.two_sided(document.beads))
    return {"share": 100 * inside / everything, "right": 100 * right / max(inside, 1)}


def _links(corpora: Path, aligner: Aligner) -> Rows:
    rows = list(srsly.read_jsonl(corpora / "gold" / "links-tsinghua.jsonl"))
    counts = []
    for row, links in zip(rows, aligner.link((row["zh"], row["en"]) for row in rows), strict=True):
        got = {link[:2] for link in links}
        sure, possible = (set(map(tuple, row[kind])) for kind in ("sure", "possible"))
        counts.append((len(got & sure) + len(got & (sure | possible)), len(got) + len(sure)))
    parts = {"Tsinghua": counts, "Tsinghua, last two thirds": counts[len(counts) // 3 :]}
    return {
        name: {"error rate": 100 - 100 * sum(hits for hits, _ in part) / sum(n for _, n in part)}
        for name, part in parts.items()
    }


def _projections(corpora: Path, aligner: Aligner) -> Rows:
    rows = list(srsly.read_jsonl(corpora / "gold" / "phrases-xquad.jsonl"))
    parts = {"XQuAD": rows, "XQuAD, last two thirds": rows[len(rows) // 3 :]}
    return {name: projected_share(aligner, part) for name, part in parts.items()}
