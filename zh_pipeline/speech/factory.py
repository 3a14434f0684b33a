"""What spaCy imports for every `Language()`: keep it light, and import the rest late."""

from typing import TYPE_CHECKING

from spacy.language import Language

from zh_pipeline.speech import extensions  # noqa: F401

if TYPE_CHECKING:
    from zh_pipeline.speech.component import Prosody


@Language.factory(
    "zh_prosody",
    assigns=["span._.prosody", "span._.raw_prosody"],
    default_config={"by_speaker": True},
)
def make_prosody(nlp: Language, name: str, by_speaker: bool) -> "Prosody":
    """Create the component. Without `by_speaker`, features are normalised over the recording."""
    from zh_pipeline.speech.component import Prosody

    return Prosody(name, by_speaker)
