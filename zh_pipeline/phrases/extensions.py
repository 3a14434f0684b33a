"""`Doc._.phrase_pairs`, and the labelled pairs that a `Doc` carries for training.

Both are stored as plain data, which survives `DocBin`, other processes and a change of tokens.
"""

from typing import TYPE_CHECKING, NamedTuple

from spacy.tokens import Doc, Span

import zh_pipeline.alignment.extensions  # noqa: F401  (sets Doc._.translation)
from zh_pipeline.errors import InputError

if TYPE_CHECKING:
    from zh_pipeline.phrases.candidates import Candidates
    from zh_pipeline.phrases.results import Mined

FORMAT_VERSION = 1
_RESULT, _LABELLED = "zh_phrase_aligner.result", "zh_phrase_aligner.labelled"


class DocPhrasePair(NamedTuple):
    """A Chinese phrase and its translation, with the sentences that hold them."""

    zh: Span
    translation: str
    score: float
    offsets: tuple[int, int]
    """Where `translation` lies in `Doc._.translation`."""
    zh_sentence: Span
    translation_sentence: str


def store_result(doc: Doc, mined: "Mined") -> None:
    """Keep what was mined from a `Doc` and its translation."""
    doc.user_data[_RESULT] = {
        "format": FORMAT_VERSION,
        "translation": doc._.translation,
        "matches": [[*match.zh_offsets, *match.other_offsets] for match in mined.matches],
        "pairs": [[*pair.zh_offsets, *pair.other_offsets, pair.score] for pair in mined.pairs],
    }


def store_labelled(doc: Doc, candidates: "Candidates") -> None:
    """Keep labelled pairs, with their parsed sentences."""
    doc.user_data[_LABELLED] = {"format": FORMAT_VERSION, **candidates.to_plain()}


def labelled(doc: Doc) -> "Candidates | None":
    """Return what `store_labelled` has kept."""
    from zh_pipeline.phrases.candidates import Candidates

    stored = _stored(doc, _LABELLED)
    return Candidates.from_plain(stored) if stored else None


def _stored(doc: Doc, key: str) -> dict | None:
    stored = doc.user_data.get(key)
    if stored and stored["format"] != FORMAT_VERSION:
        raise InputError(
            f"{key}: format {stored['format']}, but this version reads {FORMAT_VERSION}"
        )
    return stored


def _phrase_pairs(doc: Doc) -> list[DocPhrasePair]:
    result = _stored(doc, _RESULT)
    if result is None or (text := result["translation"]) != doc._.translation:
        return []

    def span(start: int, end: int) -> Span:
        return doc.char_span(start, end, alignment_mode="expand") or doc[0:0]

    pairs, matches = [], iter(result["matches"])
    match = [0, 0, 0, 0]
    for zh_start, zh_end, start, end, score in result["pairs"]:
        while match[1] < zh_end:
            match = next(matches)
        sentences = span(*match[:2]), text[match[2] : match[3]]
        pairs.append(
            DocPhrasePair(span(zh_start, zh_end), text[start:end], score, (start, end), *sentences)
        )
    return pairs


Doc.set_extension("phrase_pairs", getter=_phrase_pairs, force=True)
