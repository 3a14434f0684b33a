"""What spaCy imports for every `Language()`: keep it light, and import the rest late."""

from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.util import registry

from zh_pipeline.phrases import THRESHOLD, extensions  # noqa: F401  (registers them)

if TYPE_CHECKING:
    from zh_pipeline.phrases.classifier import LexicalClassifier
    from zh_pipeline.phrases.component import PhraseAligner

_LEXICAL = "zh_pipeline.LexicalPhraseClassifier.v1"


@Language.factory(
    "zh_phrase_aligner",
    assigns=["doc._.phrase_pairs"],
    default_config={
        "classifier": {"@misc": _LEXICAL},
        "threshold": THRESHOLD,
        "language": None,
        "encoder": None,
    },
    default_score_weights={
        "phrases_f": 1.0,
        "phrases_p": 0.0,
        "phrases_r": 0.0,
        "phrases_per_type": None,
    },
)
def make_phrase_aligner(
    nlp: Language,
    name: str,
    classifier: Any,
    threshold: float | None,
    language: str | None,
    encoder: str | None,
) -> "PhraseAligner":
    """Create a phrase miner."""
    from zh_pipeline.phrases.component import PhraseAligner

    return PhraseAligner(name, classifier, threshold=threshold, language=language, encoder=encoder)


@registry.misc(_LEXICAL)
def lexical_classifier() -> "LexicalClassifier":
    """Create the default classifier, with the bundled weights."""
    from zh_pipeline.phrases.classifier import LexicalClassifier

    return LexicalClassifier()
