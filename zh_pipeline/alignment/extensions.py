"""`Doc._.translation`, and the beads and links that are read from what the aligner stores.

The store is plain data with character offsets, so it survives `DocBin`, other processes and a
later change of tokens.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from zh_pipeline.alignment.aligner import Alignment
    from zh_pipeline.alignment.bead_links import BeadLink

FORMAT_VERSION = 1  # of the stored result, which users save in DocBins
GIVEN_SEGMENTS = "zh_aligner.given"
_RESULT = "zh_aligner.result"


class DocBead(NamedTuple):
    """Segments that translate each other. One side is empty where there is no counterpart."""

    zh: list[Span]
    translation: list[str]
    confidence: float
    offsets: list[tuple[int, int]]
    """Where each segment of `translation` lies in `Doc._.translation`."""


class DocLink(NamedTuple):
    """A Chinese word and a word of the translation, in the bead with the number `bead`."""

    zh: Span
    translation: str
    score: float
    offsets: tuple[int, int]
    bead: int


def _span(doc: Doc, start: int, end: int) -> Span:
    return doc.char_span(start, end, alignment_mode="expand") or doc[0:0]


def store_result(doc: Doc, alignment: "Alignment", links: Iterable["BeadLink"] = ()) -> None:
    """Store beads and links, whether found or gold."""
    doc.user_data[_RESULT] = {
        "format": FORMAT_VERSION,
        "translation": alignment.other.text,
        "zh_spans": [list(span) for span in alignment.zh.spans],
        "other_spans": [list(span) for span in alignment.other.spans],
        "beads": [[list(zh), list(other), sure] for zh, other, sure in alignment.beads],
        "links": [list(link) for link in links],
    }


def stored_result(doc: Doc) -> dict[str, Any] | None:
    """Return what the aligner has stored, unless the translation has changed since."""
    result = doc.user_data.get(_RESULT)
    return result if result and result["translation"] == doc._.translation else None


def _beads(doc: Doc) -> list[DocBead]:
    if (result := stored_result(doc)) is None:
        return []
    beads = []
    for zh, other, confidence in result["beads"]:
        offsets = [tuple(result["other_spans"][number]) for number in other]
        texts = [result["translation"][start:end] for start, end in offsets]
        spans = [_span(doc, *result["zh_spans"][number]) for number in zh]
        beads.append(DocBead(spans, texts, confidence, offsets))
    return beads


def _links(doc: Doc) -> list[DocLink]:
    if (result := stored_result(doc)) is None:
        return []
    return [
        DocLink(_span(doc, *zh), result["translation"][start:end], score, (start, end), bead)
        for *zh, start, end, score, bead in result["links"]
    ]


Doc.set_extension("translation", default=None, force=True)
Doc.set_extension("beads", getter=_beads, force=True)
Doc.set_extension("links", getter=_links, force=True)
