"""Base noun phrases, from a tree in Universal Dependencies or the Sinica scheme."""

from collections.abc import Iterator

from spacy.errors import Errors
from spacy.tokens import Doc, Span, Token

from zh_pipeline.syntax.token_arrays import label_id

_NOMINALS = ("NOUN", "PROPN", "PRON")
_MODIFIERS = (
    *("nmod", "compound", "amod", "det", "nummod", "clf", "flat", "case"),
    *("property", "quantifier", "possessor", "nominal"),  # Sinica's
)
_FUNCTIONAL = ("clf", "case", "mark", "acl", "flat", "compound")


def noun_chunks(doclike: Doc | Span) -> Iterator[tuple[int, int, int]]:
    """Give each noun with its determiners, numbers and modifiers, but no clause or preposition."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    if not len(doclike):
        return
    label = label_id(doc.vocab, "NP")
    chunks = []
    low, limit = doclike[0].i, doclike[-1].i + 1
    # Modifiers precede their noun, so reading backwards meets each whole phrase first.
    for i in reversed(range(low, limit)):
        if i < limit and _heads_a_phrase(doc[i]):
            end = min(_right_edge(doc[i]), limit)
            limit = _left_edge(doc[i], low)
            chunks.append((limit, end, label))
    yield from reversed(chunks)


def _relation(token: Token) -> str:
    return token.dep_.partition(":")[0]


def _heads_a_phrase(token: Token) -> bool:
    # GSD makes a suffix the head of its word: 博物 館.
    is_nominal = token.pos_ in (*_NOMINALS, "X") or token.tag_ == "SFN"
    return is_nominal and not (_relation(token) in _FUNCTIONAL and token.head.i < token.i)


def _right_edge(noun: Token) -> int:
    end = noun.i + 1
    for child in noun.rights:
        if child.i == end and _relation(child) == "flat":
            end += 1
    return end


def _left_edge(noun: Token, low: int) -> int:
    start = noun.i
    for child in reversed(list(noun.lefts)):
        if _relation(child) not in _MODIFIERS or child.pos_ == "ADP" or child.left_edge.i < low:
            break
        phrase = noun.doc[child.left_edge.i : start]
        if any(t.pos_ == "ADP" or t.text in "，," or _relation(t) == "acl" for t in phrase):
            break
        start = phrase.start
    return start
