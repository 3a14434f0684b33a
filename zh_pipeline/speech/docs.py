"""Make a spaCy `Doc` of timed sentences."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from zh_pipeline.speech.extensions import FORMAT_VERSION, TIMING
from zh_pipeline.speech.transcript import Cue

_BETWEEN = "\n\n"  # a single line break might be read as a wrapped line


def timed_doc(nlp: Language, sentences: Sequence[Cue], audio: str | Path | None = None) -> Doc:
    """Give a Doc to pass to `nlp`, whose sentences know their times, speakers and recording."""
    doc = nlp.make_doc(text := _BETWEEN.join(sentence.text for sentence in sentences))
    starts = list(accumulate((len(s.text) + len(_BETWEEN) for s in sentences), initial=0))[:-1]
    opening = set(starts)
    for token in doc:
        token.is_sent_start = token.idx in opening
    doc._.audio = None if audio is None else str(audio)
    doc.user_data[TIMING] = {
        "format": FORMAT_VERSION,
        "length": len(text),
        "start_char": starts,
        "end_char": [start + len(s.text) for start, s in zip(starts, sentences, strict=True)],
        **{field: [getattr(s, field) for s in sentences] for field in ("start", "end", "speaker")},
    }
    return doc
