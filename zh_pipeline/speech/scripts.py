"""Put a transcript in one script. Whisper drifts between the two."""

from collections.abc import Sequence

from zh_pipeline.speech.transcript import Cue
from zh_pipeline.text.script import to_simplified, to_traditional

SCRIPTS = ("traditional", "simplified")


def in_script(cues: Sequence[Cue], script: str | None) -> list[Cue]:
    """Convert the cues to one of `SCRIPTS`, or with None leave them as they are."""
    if script is None:
        return list(cues)
    # Going by way of Simplified mends what Whisper mixes within one word.
    texts = [to_simplified(cue.text) for cue in cues]
    texts = list(map(to_traditional, texts)) if script == "traditional" else texts
    return [cue._replace(text=text) for cue, text in zip(cues, texts, strict=True)]
