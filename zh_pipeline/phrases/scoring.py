"""Score a classifier on labelled pairs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.scorer import PRFScore

from zh_pipeline.phrases.candidates import KINDS, TRUE, Candidates

_NEGATIVES = {name: [name] for name in KINDS[1:]} | {"hard": list(KINDS[2:])}


def score_labelled(
    batch: Sequence[Candidates], probabilities: Sequence[np.ndarray], threshold: float = 0.5
) -> dict[str, Any]:
    """Give precision, recall and F1 over all pairs, and against each kind of negative alone.

    For one kind, its negatives are weighed to be as many as the true pairs.
    """
    if not batch:
        return dict.fromkeys(("phrases_p", "phrases_r", "phrases_f", "phrases_per_type"))
    kinds = np.concatenate([np.asarray(candidates.kinds) for candidates in batch])
    accepted = np.concatenate(probabilities) >= threshold
    is_true = kinds == TRUE
    hits, misses = int((accepted & is_true).sum()), int((~accepted & is_true).sum())
    whole = PRFScore(tp=hits, fp=int((accepted & ~is_true).sum()), fn=misses)
    by_kind = {}
    for name, members in _NEGATIVES.items():
        negatives = np.isin(kinds, [KINDS.index(member) for member in members])
        if negatives.any():
            errors = round(accepted[negatives].mean() * (hits + misses))
            by_kind[name] = PRFScore(tp=hits, fp=errors, fn=misses).to_dict()
    scores = {f"phrases_{name}": value for name, value in whole.to_dict().items()}
    return scores | {"phrases_per_type": by_kind}
