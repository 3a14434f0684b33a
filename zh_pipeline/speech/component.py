"""The `zh_prosody` component."""

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from zh_pipeline.errors import InputError
from zh_pipeline.speech.audio import Recording
from zh_pipeline.speech.extensions import timing_of
from zh_pipeline.speech.prosody import measure, normalised
from zh_pipeline.speech.transcript import Cue


class Prosody(Pipe):
    """Measures each timed sentence in `Doc._.audio`. A Doc with no recording passes unchanged."""

    def __init__(self, name: str = "zh_prosody") -> None:
        self.name = name

    def __call__(self, doc: Doc) -> Doc:
        """Set `Span._.prosody` and `Span._.raw_prosody`."""
        if not doc._.audio:
            return doc
        if (timing := timing_of(doc)) is None:
            raise InputError(f"{doc._.audio}: this Doc has no times; make it with timed_doc()")
        sentences = [Cue("", *times) for times in zip(timing["start"], timing["end"], strict=True)]
        recording = Recording(doc._.audio)
        recording.check_covers(sentences, "the Doc")
        timing["raw_prosody"] = features = measure(recording, sentences)
        timing["prosody"] = normalised(features, timing["speaker"])
        return doc
