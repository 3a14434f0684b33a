"""The paper's comparison of the SVM's feature groups."""

from collections.abc import Sequence

from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Labelled, Ranker
from zh_pipeline.salience.evaluation import mean_scores, score_order
from zh_pipeline.salience.methods import METHODS
from zh_pipeline.salience.paper.svm import SVM
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.speech.prosody import GROUPS
from zh_pipeline.training.salience.compare import Scores

_ALL = ("prosody", "lexical", "relevance")
SVMS = {
    **{group: SVM([group]) for group in (*GROUPS, "lexical", "relevance")},
    "all": SVM(_ALL),
    "all, cbow": SVM(_ALL, "cbow"),
}
WITH_PARAGRAPH_VECTORS = {"all, pv-dm": SVM(_ALL, "pv-dm")}


def score_groups(
    svms: dict[str, SVM], train: Sequence[Labelled], dev: Sequence[Labelled], store: Store
) -> dict[str, Scores]:
    """Train each SVM and score it, beside the default. `store` is that of the documents."""
    scores = {"default": _score(METHODS["default"], dev)}
    for name, svm in svms.items():
        svm.fit(train, store)
        scores[name] = _score(svm, dev)
    return scores


def _score(ranker: Ranker, documents: Sequence[Labelled]) -> Scores:
    return mean_scores(
        score_order(document.sentences, Summarizer(ranker)(document).order, references, Budget())
        for document, references in documents
    )
