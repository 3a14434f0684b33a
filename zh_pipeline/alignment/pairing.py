"""Make a `Doc` that carries its translation, and read its two sides back."""

from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from zh_pipeline.alignment.extensions import GIVEN_SEGMENTS
from zh_pipeline.alignment.segments import Segments


def pair(nlp: Language, chinese: str | Sequence[str], translation: str | Sequence[str]) -> Doc:
    """Return a raw `Doc` for `nlp` to align: `nlp(pair(nlp, chinese, translation))`.

    A side given as a list of segments is joined by newlines, and aligned as it was cut.
    """
    texts, given = [], []
    for side in chinese, translation:
        segments = None if isinstance(side, str) else Segments.of(side)
        texts.append(side if segments is None else segments.text)
        given.append(None if segments is None else [list(span) for span in segments.spans])
    doc = nlp.make_doc(texts[0])  # type: ignore[arg-type]
    doc._.translation = texts[1]
    doc.user_data[GIVEN_SEGMENTS] = given
    return doc


def sides_of(doc: Doc) -> tuple[str | Segments, str | Segments]:
    """Give a `Doc`'s text and its translation, each in its segments if `pair` was given a list."""
    given = doc.user_data.get(GIVEN_SEGMENTS, (None, None))
    zh, other = (
        text if spans is None else Segments(text, spans, is_given=True)
        for text, spans in zip((doc.text, doc._.translation), given, strict=True)
    )
    return zh, other
