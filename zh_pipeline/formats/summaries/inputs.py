"""A document to summarize: a text, a row of given sentences, or a transcript."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import Row
from zh_pipeline.salience.passages import Bounds, unit_bounds, unit_texts
from zh_pipeline.speech.transcript import Cue, Transcript

_LONG_PAUSE = 2.0  # seconds


class Source(NamedTuple):
    """One document's sentences, with their offsets in a text or their times in a recording."""

    id: Any
    sentences: list[str]
    bounds: list[Bounds] | None = None
    transcript: Transcript | None = None
    speakers: Sequence[Any] = ()

    def written(self, index: int) -> str:
        """Give a sentence as it was given, or without the whitespace that followed it."""
        return self.sentences[index] if self.bounds is None else self.sentences[index].rstrip()

    def cue(self, index: int) -> Cue | None:
        """Give a sentence with its times, if it has any."""
        return self.transcript.sentences[index] if self.transcript else None

    def turn_openings(self) -> list[bool]:
        """Flag the sentences after a change of speaker, or else a long pause or a paragraph."""
        flags = [before != speaker for before, speaker in pairwise(self.speakers)]
        if not any(flags) and self.transcript:
            flags = [b.start - a.end > _LONG_PAUSE for a, b in pairwise(self.transcript.sentences)]
        elif not any(flags):
            flags = ["\n" in text[len(text.rstrip()) :] for text in self.sentences[:-1]]
        return [True, *flags][: len(self.sentences)]


def source_of_text(source_id: Any, text: str) -> Source:
    """Cut a text into sentences."""
    bounds = unit_bounds(text)
    return Source(source_id, unit_texts(text, bounds), bounds)


def source_of_row(row: Row) -> Source:
    """Take a row's `sentences` as they are, or else cut its `text`."""
    given = row.fields.get("sentences")
    if given is None or (not given and "text" in row.fields):
        return source_of_text(row.id, row.text("text"))
    if not isinstance(given, list) or not all(isinstance(sentence, str) for sentence in given):
        raise InputError(f'{row.place}: "sentences" must be a list of strings')
    speakers = row.fields.get("speakers")
    # A list of another length is of those present, not of who says each sentence.
    has_speakers = isinstance(speakers, list) and len(speakers) == len(given)
    return Source(row.id, given, speakers=speakers if has_speakers else ())  # type: ignore[arg-type]


def source_of_speech(source_id: Any, sentences: Sequence[Cue], audio: Path | None = None) -> Source:
    """Take timed sentences as they are."""
    texts, speakers = [s.text for s in sentences], [s.speaker for s in sentences]
    return Source(source_id, texts, transcript=Transcript(sentences, audio), speakers=speakers)
