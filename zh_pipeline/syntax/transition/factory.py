"""Register `zh_transition_parser`. Every `Language()` imports this, so the rest is loaded late."""

from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Span
from thinc.api import Model

from zh_pipeline.syntax.transition import architectures  # noqa: F401  (registers them)
from zh_pipeline.syntax.transition.search_settings import FACTORY, Search

if TYPE_CHECKING:
    from zh_pipeline.syntax.transition.component import TransitionParser
    from zh_pipeline.syntax.transition.n_best import Tree


def _trees(span: Span) -> list["Tree"]:
    from zh_pipeline.syntax.transition.n_best import trees_between

    return trees_between(span.doc, span.start, span.end)


Span.set_extension("trees", getter=_trees, force=True)


@Language.factory(
    FACTORY,
    requires=["token.tag"],
    assigns=["token.head", "token.dep", "span._.trees"],
    default_config={
        "model": {"@architectures": "zh_pipeline.StackGru.v1"},
        **vars(Search()),
    },
    default_score_weights={"uas_f": 0.0, "las_f": 1.0},
)
def make_transition_parser(
    nlp: Language,
    name: str,
    model: Model,
    beam: int,
    n_best: int | None,
    branching: int,
    guidance: float,
) -> "TransitionParser":
    """Create a parser to train or to load: none is bundled."""
    from zh_pipeline.syntax.transition.component import TransitionParser

    return TransitionParser(nlp.vocab, model, name, Search(beam, n_best, branching, guidance))
