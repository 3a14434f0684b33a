"""What spaCy imports for every `Language()`: keep it light, and import the rest late."""

from typing import TYPE_CHECKING

from spacy.language import Language

from zh_pipeline.speech import extensions  # noqa: F401

if TYPE_CHECKING:
    from zh_pipeline.speech.component import Prosody


@Language.factory("zh_prosody", assigns=["span._.prosody", "span._.raw_prosody"])
def make_prosody(nlp: Language, name: str) -> "Prosody":
    """Create the component."""
    from zh_pipeline.speech.component import Prosody

    return Prosody(name)
