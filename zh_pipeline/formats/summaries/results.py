"""A summary with the documents that it came from."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from zh_pipeline.formats.summaries.inputs import Source
from zh_pipeline.salience.passages import readable
from zh_pipeline.salience.summary import Summary
from zh_pipeline.speech.transcript import Cue, clock


class Section(NamedTuple):
    """The sentences on one topic."""

    sentences: range
    keywords: list[str]


class Line(NamedTuple):
    """A chosen sentence as a reader should see it, and its number through all the sources."""

    text: str
    number: int
    source: Source
    cue: Cue | None


class Result(NamedTuple):
    """The summary counts sentences through all its sources. What was not asked for is None."""

    sources: Sequence[Source]
    summary: Summary
    keywords: list[str] | None = None
    sections: list[Section] | None = None
    raw_prosody: np.ndarray | None = None
    prosody: np.ndarray | None = None

    @property
    def id(self) -> Any:
        """The source's id, or a list of the ids of several."""
        ids = [source.id for source in self.sources]
        return ids[0] if len(ids) == 1 else ids

    @property
    def title(self) -> str:
        """The ids as text."""
        return ", ".join(str(source.id) for source in self.sources)

    def sentences(self) -> Iterator[tuple[Source, int]]:
        """Yield each sentence's source and its index there."""
        return ((source, i) for source in self.sources for i in range(len(source.sentences)))

    def lines(self) -> list[Line]:
        """Give the chosen sentences."""
        chosen = set(self.summary.chosen)
        return [
            Line(readable(source.sentences[index]), number, source, source.cue(index))
            for number, (source, index) in enumerate(self.sentences())
            if number in chosen
        ]

    def chosen_cues(self) -> list[Cue]:
        """Give those of the chosen sentences that have times."""
        return [line.cue for line in self.lines() if line.cue]

    def times(self, section: Section) -> tuple[float, float] | None:
        """Give the start and end of a section of a transcript."""
        cues = [cue for index in section.sentences if (cue := self.sources[0].cue(index))]
        return (cues[0].start, max(cue.end for cue in cues)) if cues else None

    def outline(self) -> list[tuple[str, list[Line]]]:
        """Give each section's heading and chosen sentences, or all of those under no heading."""
        lines, outline = self.lines(), []
        for number, section in enumerate(self.sections or (), 1):
            times = "–".join(map(clock, self.times(section) or ()))
            heading = " ".join(filter(None, [f"{number}.", times, "、".join(section.keywords)]))
            outline.append((heading, [line for line in lines if line.number in section.sentences]))
        return outline or [("", lines)]

    def ranks(self) -> list[int]:
        """Give each sentence's place in the order of selection."""
        return sorted(range(len(self.summary.order)), key=self.summary.order.__getitem__)
