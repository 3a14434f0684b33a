"""Score Vietnamese word links, of which there is no gold set, by translated answer spans."""

from collections.abc import Sequence
from typing import Any

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.alignment.bead_links import link_beads
from zh_pipeline.text import vietnamese


def projected_share(aligner: Aligner, rows: Sequence[dict[str, Any]]) -> dict[str, float]:
    """Follow each gold Chinese span through its links, from the first syllable reached to the last.

    Return the share that is the gold translation exactly, and the mean F1 over syllables.
    """
    exact = overlap = total = 0.0
    for row in rows:
        links = link_beads(aligner, aligner.align(row["zh"], row["vi"]))
        for pair in row["pairs"]:
            start = row["zh"].find(pair["zh"])
            end = start + len(pair["zh"])
            reached = [link[2:4] for link in links if link.zh_start < end and start < link.zh_end]
            found = _keys(row["vi"][min(reached)[0] : max(reached)[1]]) if reached else []
            wanted = _keys(pair["vi"])
            exact += found == wanted
            overlap += 2 * len(set(found) & set(wanted)) / (len(set(found)) + len(set(wanted)))
            total += 1
    return {"exact": 100 * exact / total, "syllable F1": 100 * overlap / total}


def _keys(text: str) -> list[str]:
    keys = (vietnamese.key(text[start:end]) for start, end in vietnamese.token_spans(text))
    return [key for key in keys if key[0].isalnum()]
