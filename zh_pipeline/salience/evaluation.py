"""Score rankings against reference summaries."""

from collections.abc import Iterable, Sequence
from statistics import mean

from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.rouge import letters, rouge


def score_order(
    sentences: Sequence[str], order: Sequence[int], references: Sequence[str], budget: Budget
) -> dict[str, float]:
    """ROUGE of the sentences read in `order` and cut at the budget, so that length buys nothing."""
    text = "".join(sentences[index].strip() for index in budget.take(order, sentences))
    if budget.chars:
        text = text[: budget.chars]
    elif not budget.sentences:
        text = letters(text)[: budget.letters_of(sentences)]
    return rouge(text, references)


def average_precision(order: Sequence[int], labels: Sequence[int]) -> float:
    """The mean precision at the place of each sentence that is labelled salient."""
    places = [place for place, index in enumerate(order, 1) if labels[index]]
    return mean(found / place for found, place in enumerate(places, 1))


def mean_scores(scores: Iterable[dict[str, float]]) -> dict[str, float]:
    """Average each measure over the documents that have it."""
    rows = list(scores)
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: mean(row[name] for row in rows if name in row) for name in names}
