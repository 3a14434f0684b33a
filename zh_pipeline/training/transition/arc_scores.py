"""The paper's measures: UAS and LAS over words, and F1 over arcs averaged by sentence."""

from collections.abc import Sequence
from statistics import fmean

from spacy.scorer import PRFScore
from spacy.tokens import Doc, Token


def arc_scores(
    parsed: Sequence[Doc], references: Sequence[Doc], by_sentence: bool, final_mark: bool = True
) -> tuple[float, float]:
    """Give the unlabelled and labelled F1, which on gold words are UAS and LAS.

    Each document is one sentence. Without `final_mark`, a last word that the reference
    hangs as `punct` is not scored, since Sinica leaves it outside the tree.
    """
    results = []
    for labelled in (False, True):
        scores = []
        for doc, reference in zip(parsed, references, strict=True):
            last = reference[-1]
            end = last.idx + (len(last) if final_mark or last.dep_ != "punct" else 0)
            scores.append(PRFScore())
            scores[-1].score_set(_arcs(doc, end, labelled), _arcs(reference, end, labelled))
        pooled = sum(scores, PRFScore())
        results.append(fmean(score.fscore for score in scores) if by_sentence else pooled.fscore)
    return results[0], results[1]


def _arcs(doc: Doc, end: int, labelled: bool) -> set[tuple]:
    words = (token for token in doc if token.idx < end and not token.is_space)
    return {(_place(w), _place(w.head), labelled and w.dep_.split(":")[0]) for w in words}


def _place(token: Token) -> tuple[int, int]:
    return token.idx, len(token)
