"""What spaCy imports for every `Language()`: keep it light, and import the rest late."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from zh_pipeline.salience import extensions  # noqa: F401

if TYPE_CHECKING:
    from zh_pipeline.salience.component import Salience


@Language.factory(
    "zh_salience",
    assigns=["span._.salience", "doc._.summary", "doc._.keywords"],
    default_config={
        "ranker": "default",
        "ratio": None,
        "chars": None,
        "sentences": None,
        "query": None,
        "keywords": 10,
        "background": None,
    },
    default_score_weights={
        **{f"rouge_{kind}_{part}": None for kind in "12l" for part in "pr"},
        **{"rouge_1_f": 0.0, "rouge_2_f": 1.0, "rouge_l_f": 0.0},
    },
)
def make_salience(
    nlp: Language,
    name: str,
    ranker: Any,
    ratio: float | None,
    chars: int | None,
    sentences: int | None,
    query: str | None,
    keywords: int,
    background: str | None,
) -> "Salience":
    """Create the component. `ranker` is a method's name, or a block for a registered function."""
    from zh_pipeline.salience.budget import Budget
    from zh_pipeline.salience.component import Salience
    from zh_pipeline.salience.store import Store

    store = Store(Path(background) if background else None)
    return Salience(name, ranker, Budget(ratio, chars, sentences), query, keywords, store)
