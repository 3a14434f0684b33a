"""What spaCy imports for every `Language()`: keep it light, and import the rest late."""

from typing import TYPE_CHECKING

from spacy.language import Language

from zh_pipeline.alignment import extensions  # noqa: F401  (registers them)
from zh_pipeline.alignment.methods import LEXICAL

if TYPE_CHECKING:
    from zh_pipeline.alignment.component import AlignerComponent


@Language.factory(
    "zh_aligner",
    assigns=["doc._.beads", "doc._.links"],
    default_config={"method": LEXICAL, "unit": "sentence", "encoder": None, "links": True},
    default_score_weights={"beads_f": 1.0, "beads_p": 0.0, "beads_r": 0.0},
)
def make_aligner(
    nlp: Language, name: str, method: str, unit: str, encoder: str | None, links: bool
) -> "AlignerComponent":
    """Create an aligner with the bundled lexicon."""
    from zh_pipeline.alignment.component import AlignerComponent

    return AlignerComponent(name, method=method, unit=unit, encoder=encoder, links=links)
