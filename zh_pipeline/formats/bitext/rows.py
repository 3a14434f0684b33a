"""Alignments as rows of text, which is how most formats show them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from zh_pipeline.alignment.aligner import DOUBTFUL, Alignment
from zh_pipeline.alignment.languages import Language


class Aligned(NamedTuple):
    """One pair of documents, under the id that the input gave it."""

    id: Any
    alignment: Alignment
    declared: Language | None = None
    """The language that the input named, under which the output lists the translation too."""

    @property
    def language(self) -> str:
        """The code of the translation."""
        return (self.declared or self.alignment.language).code


class BeadRow(NamedTuple):
    """One bead as running text."""

    zh: str
    other: str
    confidence: float
    document: str

    @property
    def remark(self) -> str:
        """Why the bead deserves a look, if it does."""
        if not (self.zh and self.other):
            return "unaligned"
        return "doubtful" if self.confidence < DOUBTFUL else ""


def bead_rows(documents: Iterable[Aligned]) -> Iterator[BeadRow]:
    """Yield each bead that holds any text."""
    for name, alignment, _ in documents:
        for bead in alignment.beads:
            if any(texts := alignment.texts(bead)):
                yield BeadRow(*texts, bead.confidence, str(name))
