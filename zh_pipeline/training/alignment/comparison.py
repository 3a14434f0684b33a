"""The comparison of Huang and Gao (2005), on the Tsinghua paragraphs."""

import time
from collections.abc import Sequence
from pathlib import Path

import srsly

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.alignment.bitext import Bead
from zh_pipeline.alignment.classic import word_pairs
from zh_pipeline.alignment.lexicon import bundled_lexicon
from zh_pipeline.alignment.tokens import content_tokens, zh_key
from zh_pipeline.training.alignment import gold
from zh_pipeline.training.alignment.evaluation import Rows
from zh_pipeline.training.alignment.gold import Gold

_FIRST = 30


def compare_methods(corpora: Path) -> dict[str, Rows]:
    """Grade the blocks of each bead method, then the word pairs of each way to find them."""
    documents = gold.read_gold(corpora, "clauses-tsinghua")
    blocks, texts = {}, {}
    for method in "gale-church", "joint", "joint-exact", "lexical":
        aligner = Aligner(method)
        list(aligner.align_all((d.zh, d.en) for d in documents[:10]))  # load what it needs
        start = time.process_time()
        alignments = list(aligner.align_all((d.zh, d.en) for d in documents))
        seconds = time.process_time() - start
        beads = [alignment.beads for alignment in alignments]
        blocks[method] = _grade_blocks(documents, beads) | {"seconds": seconds}
        texts[method] = [a.texts(b) for a in alignments for b in a.beads if b.zh and b.other]
    paragraphs = [("".join(d.zh), " ".join(d.en)) for d in documents]
    runs = {
        "K-vec, equal pieces": (word_pairs.k_vec, paragraphs),
        "K-vec, paragraphs": (word_pairs.associated_words, paragraphs),
        "DK-vec": (word_pairs.dk_vec, paragraphs),
        "competitive linking on gale-church": (
            word_pairs.competitive_linking,
            texts["gale-church"],
        ),
        "joint": (word_pairs.associated_words, texts["joint"]),
        "joint-exact": (word_pairs.associated_words, texts["joint-exact"]),
    }
    truth = _linked_words(corpora)
    pairs = {}
    for name, (find, segments) in runs.items():
        zh, en = content_tokens(
            (a for a, _ in segments), (b for _, b in segments), bundled_lexicon()
        )
        right = [(zh.keys[row], en.keys[column]) in truth for row, column, _ in find(zh, en)]
        pairs[name] = {
            "pairs": len(right),
            "right": sum(right),
            "precision": 100 * sum(right) / max(len(right), 1),
            f"in the first {_FIRST}": 100 * sum(right[:_FIRST]) / _FIRST,
        }
    return {"Blocks": blocks, "Word pairs": pairs}


def _grade_blocks(documents: Sequence[Gold], found: list[list[Bead]]) -> dict[str, float]:
    """A block is partly right if it holds some of both sides of one true bead."""
    exact = partly = total = 0
    for document, beads in zip(documents, found, strict=True):
        truth = gold.two_sided(document.beads)
        for zh, en in gold.two_sided(beads):
            total += 1
            exact += (zh, en) in truth
            partly += (zh, en) not in truth and any(zh & a and en & b for a, b in truth)
    return {
        "blocks": total,
        "exact": 100 * exact / total,
        "partly right": 100 * partly / total,
        "wrong": 100 * (total - exact - partly) / total,
        "bead F1": gold.bead_f1(documents, found),
    }


def _linked_words(corpora: Path) -> set[tuple[str, str]]:
    """The pairs that the gold links join at least once."""
    key = bundled_lexicon().language.key
    return {
        (zh_key(row["zh"][zh]), key(row["en"][en]))
        for row in srsly.read_jsonl(corpora / "gold" / "links-tsinghua.jsonl")
        for zh, en in row["sure"] + row["possible"]
    }
