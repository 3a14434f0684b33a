"""Lean towards another parser's tree. The two make different mistakes, so the pair errs less."""

import numpy as np

from zh_pipeline.syntax.transition.beam import ScoreActions
from zh_pipeline.syntax.transition.items import FIRST_WORD, WORD


def guided(score: ScoreActions, heads: np.ndarray, weight: float) -> ScoreActions:
    """Add `weight` to the score of each action that the tree with these heads calls for.

    `heads` count within the chunk. A root, or a word with no known head, is its own.
    """
    heads = np.concatenate([np.arange(FIRST_WORD), heads + FIRST_WORD])
    last_dependents = np.zeros_like(heads)
    np.maximum.at(last_dependents, heads, np.arange(len(heads)))

    def score_with_guide(items: np.ndarray, states: np.ndarray) -> np.ndarray:
        top, second = items[states[:, 0], WORD], items[states[:, 1], WORD]
        upcoming = np.where(states[:, 3] > 0, states[:, 3], len(heads))
        awaits_dependent = last_dependents[top] >= upcoming
        left = heads[second] == top
        right = (heads[top] == second) & ~awaits_dependent
        scores = score(items, states)
        scores[:, 0] += weight * (~left & (awaits_dependent | (heads[top] >= upcoming)))
        scores[:, 1::2] += weight * left[:, None]
        scores[:, 2::2] += weight * right[:, None]
        return scores

    return score_with_guide
