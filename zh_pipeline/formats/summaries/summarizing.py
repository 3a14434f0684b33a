"""Summarize sources: the work of `summarize`, without its files and options."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reading import MAX_CHARACTERS
from zh_pipeline.formats.summaries.inputs import Source
from zh_pipeline.formats.summaries.results import Result, Section
from zh_pipeline.formats.text import check_length
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.keywords import Keywords
from zh_pipeline.salience.sections import find_sections
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.speech.audio import Recording
from zh_pipeline.speech.prosody import GROUPS, grouped, measure, normalised
from zh_pipeline.speech.transcript import Cue

SECTION_KEYWORDS = 5


@dataclass(frozen=True)
class Summarizing:
    """How to summarize. `blank` is an empty document with the store and analyser to use.

    Left as None, `sections` is "auto" for one transcript and 1 for anything else, and `keywords`
    gives each section a few and the whole none.
    """

    summarizer: Summarizer = field(default_factory=Summarizer)
    blank: Document = field(default_factory=lambda: Document([]))
    keywords: int | None = None
    sections: int | Literal["auto"] | None = None
    prosody: bool = False
    warn: Callable[[str], None] = warnings.warn
    measure: Callable[[Recording, Sequence[Cue]], np.ndarray] = measure

    def __call__(self, sources: Sequence[Source]) -> Result:
        """Write one summary of all the sources."""
        sentences = [sentence for source in sources for sentence in source.sentences]
        check_length(sum(map(len, sentences)), MAX_CHARACTERS, str(sources[0].id))
        raw, scores = self._prosody(sources)
        document = replace(
            self.blank,
            sentences=sentences,
            source_sizes=[len(source.sentences) for source in sources],
            measures={} if scores is None else grouped(scores),
            is_spoken=any(source.transcript for source in sources),
        )
        parts = self._parts(document, sources)
        summary = self.summarizer(document, parts or ())
        is_default = replace(self.summarizer, budget=Budget()) == Summarizer()
        keywords = Keywords(document, summary.salience if is_default else None)
        count = SECTION_KEYWORDS if self.keywords is None else self.keywords
        result = Result(
            sources,
            summary,
            keywords.best(self.keywords) if self.keywords else None,
            None if parts is None else [Section(p, keywords.best(count, p)) for p in parts],
            raw if self.prosody else None,
            scores if self.prosody else None,
        )
        if not result.summary.chosen:
            what = "no speech was found" if document.is_spoken else "there is no text"
            self.warn(f"{result.title}: {what}, so the summary is empty")
        elif not result.summary.query_found:
            self.warn(f"{result.title}: nothing matches the query, so this is the general summary")
        return result

    def together(self, sources: Iterable[Source]) -> Iterator[Result]:
        """Yield one summary of all the sources, if there are any. Too many are refused early."""
        group, length = [], 0
        for source in sources:
            group.append(source)
            length += sum(map(len, source.sentences))
            check_length(length, MAX_CHARACTERS, "the documents together")
        if group:
            yield self(group)

    @property
    def needs_sound(self) -> bool:
        """Whether every source must have a recording."""
        groups = getattr(self.summarizer.ranker, "groups", ())
        return self.prosody or not GROUPS.keys().isdisjoint(groups)

    def _parts(self, document: Document, sources: Sequence[Source]) -> list[range] | None:
        """Give the sections. Those not asked for are given only if there are several."""
        if len(sources) > 1 or self.sections == 1 or not (self.sections or document.is_spoken):
            return None
        count = None if self.sections == "auto" else self.sections
        parts = find_sections(document, sources[0].turn_openings(), count)
        return parts if self.sections or len(parts) > 1 else None

    def _prosody(self, sources: Sequence[Source]) -> tuple[np.ndarray | None, np.ndarray | None]:
        if not self.needs_sound:
            return None, None
        raw, scores = [], []
        for source in sources:
            if not (source.transcript and source.transcript.audio):
                raise InputError(
                    f"{source.id}: prosody needs sound: give a recording, or subtitles with --audio"
                )
            raw.append(
                self.measure(Recording(source.transcript.audio), source.transcript.sentences)
            )
            scores.append(normalised(raw[-1], source.speakers))
        return np.vstack(raw), np.vstack(scores)
