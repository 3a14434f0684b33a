"""The paper's table: each method's ROUGE on each test set."""

import random
from collections.abc import Iterable, Mapping, Sequence

from zh_pipeline.formats.table import format_table
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document, Ranker
from zh_pipeline.salience.evaluation import average_precision, mean_scores, score_order
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.training.salience.corpora import Summarized

Scores = dict[str, float]
_MEASURES = {"F": "f", "recall": "r"}


def sample_documents(documents: Sequence[Summarized], size: int | None) -> Sequence[Summarized]:
    """Draw `size` documents, the same ones in every run, or give all."""
    if size is None or size >= len(documents):
        return documents
    return random.Random(0).sample(documents, size)


def score_rankers(
    rankers: Mapping[str, Ranker], documents: Iterable[Summarized], store: Store
) -> dict[str, Scores]:
    """Give each ranker's mean scores at a tenth of the length. A document is analysed once."""
    scores: dict[str, list[Scores]] = {name: [] for name in rankers}
    for sentences, references, labels in documents:
        document = Document(sentences, store=store)
        for name, ranker in rankers.items():
            order = Summarizer(ranker)(document).order
            scores[name].append(score_order(sentences, order, references, Budget()))
            if labels and any(labels):
                scores[name][-1]["average_precision"] = average_precision(order, labels)
    return {name: mean_scores(rows) for name, rows in scores.items()}


def format_scores(by_corpus: Mapping[str, Mapping[str, Scores]]) -> str:
    """Lay out ROUGE-1, -2 and -L, once as F and once as recall, which is what the paper prints."""
    methods, tables = next(iter(by_corpus.values())), []
    for title, part in _MEASURES.items():
        rows = [[f"ROUGE-1/2/L {title}", *by_corpus]]
        rows += [[m, *(_cell(scores[m], part) for scores in by_corpus.values())] for m in methods]
        tables.append(format_table(rows, right=range(1, len(rows[0]))))
    return "\n".join(tables)


def _cell(scores: Scores, part: str) -> str:
    return " ".join(f"{100 * scores[f'rouge_{kind}_{part}']:4.1f}" for kind in "12l")
