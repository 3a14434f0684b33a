"""A summary with the documents that it came from."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from zh_pipeline.formats.summaries.inputs import Source
from zh_pipeline.salience.passages import readable
from zh_pipeline.salience.summary import Summary


class Result(NamedTuple):
    """The summary counts sentences through all its sources. Keywords are None if not asked for."""

    sources: Sequence[Source]
    summary: Summary
    keywords: list[str] | None = None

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

    def lines(self) -> list[str]:
        """Give the chosen sentences as a reader should see them."""
        texts = [sentence for source in self.sources for sentence in source.sentences]
        return [readable(texts[index]) for index in self.summary.chosen]

    def ranks(self) -> list[int]:
        """Give each sentence's place in the order of selection."""
        return sorted(range(len(self.summary.order)), key=self.summary.order.__getitem__)
