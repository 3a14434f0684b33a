"""Mark down the pairs that a classifier trained on translations believes too readily.

In a translation, what stands in the right place is nearly always the counterpart. In text that
has been rewritten it often is not, and the longer and less literal a pair, the less so.
"""

import numpy as np
from scipy.special import expit, logit

from zh_pipeline.alignment.languages import LANGUAGES
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.sentence import TAGS
from zh_pipeline.phrases.shapes import WEIGHTS, other_shapes, zh_shapes
from zh_pipeline.runtime.jit import compiled

# In log-odds.
_UNSUPPORTED = 2.0  # for each side that the lexicon cannot account for at all
_WITH_VERB = 1.0
_REWRITTEN = 1.8  # for documents in which much has no match

_MUCH_UNMATCHED = 0.35
_FULL_SUPPORT = 0.9
_VERB = TAGS.index("VERB")


def cautious(
    candidates: Candidates, chances: np.ndarray, unmatched: float, by_lexicon: bool
) -> np.ndarray:
    """Lower the chances. `unmatched` is the share of the two documents that is in no match.

    Unless the links were made `by_lexicon` alone, they need no further support from it.
    """
    zh, spans, links = candidates.zh, candidates.spans, candidates.links
    doubt = np.full(len(spans), _REWRITTEN * min(1.0, unmatched / _MUCH_UNMATCHED))
    if by_lexicon and links:
        verbs = np.append(0, np.cumsum(zh.tags == _VERB))
        support = np.log1p(np.maximum(links.evidence, links.likeness)) / 6
        shapes = other_shapes(candidates.other.words, LANGUAGES[candidates.language])
        lacking = _lacking(support, spans, WEIGHTS[zh_shapes(zh.words)], WEIGHTS[shapes])
        doubt += _UNSUPPORTED * lacking + _WITH_VERB * (verbs[spans[:, 1]] > verbs[spans[:, 0]])
    return expit(logit(chances) - doubt)


@compiled(fastmath=True)
def _lacking(
    support: np.ndarray, spans: np.ndarray, zh_weights: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Sum, over both sides, how far the mean of each token's best support falls short."""
    result = np.zeros(len(spans))
    for pair in range(len(spans)):
        a, b, c, d = spans[pair]
        zh_total = total = 0.0
        for row in range(a, b):
            zh_total += zh_weights[row] * support[row, c:d].max()
        for column in range(c, d):
            total += weights[column] * support[a:b, column].max()
        result[pair] = max(0.0, _FULL_SUPPORT - zh_total / (zh_weights[a:b].sum() + 0.1))
        result[pair] += max(0.0, _FULL_SUPPORT - total / (weights[c:d].sum() + 0.1))
    return result
