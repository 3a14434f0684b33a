"""The F1 scores of the CoNLL 2018 shared task, which count punctuation and every wrong cut."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from spacy.scorer import PRFScore, get_ner_prf
from spacy.tokens import Doc, Token
from spacy.training import Example

_Facts = Callable[[Doc], set[Hashable]]


def _span(token: Token) -> tuple[int, int]:
    return token.idx, token.idx + len(token)


def _of_words(fact: Callable[[Token], Hashable]) -> _Facts:
    return lambda doc: {(_span(token), fact(token)) for token in doc if not token.is_space}


def _sentences(doc: Doc) -> set[Hashable]:
    return {sentence.start_char for sentence in doc.sents}


def _f_scores(examples: list[Example], measures: dict[str, _Facts]) -> dict[str, float]:
    totals = {name: PRFScore() for name in measures}
    for example in examples:
        for name, facts in measures.items():
            totals[name].score_set(facts(example.predicted), facts(example.reference))
    return {name: total.fscore for name, total in totals.items()}


def score_words(examples: Iterable[Example]) -> dict[str, Any]:
    """Score words and sentences."""
    measures = {"words_f": _of_words(lambda token: None), "sentences_f": _sentences}
    return _f_scores(list(examples), measures)


def score_trees(examples: Iterable[Example]) -> dict[str, Any]:
    """Score tags, lemmas, arcs and entities. Relations are compared without their subtypes."""
    examples = list(examples)
    measures = {
        "upos_f": _of_words(lambda token: token.pos),
        "xpos_f": _of_words(lambda token: token.tag),
        "lemma_f": _of_words(lambda token: token.lemma),
        "uas_f": _of_words(lambda token: _span(token.head)),
        "las_f": _of_words(lambda token: (_span(token.head), token.dep_.split(":")[0])),
    }
    return _f_scores(examples, measures) | get_ner_prf(examples)
