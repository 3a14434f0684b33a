"""The length of a Doc, which spaCy gives only in tokens."""

from spacy.tokens import Doc


def text_length(doc: Doc) -> int:
    """Count a document's characters without rebuilding its text."""
    if not len(doc):
        return 0
    last = doc[-1]
    return last.idx + len(last) + len(last.whitespace_)
