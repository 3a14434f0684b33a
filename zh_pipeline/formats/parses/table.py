"""Write parses as tables for a terminal."""

from collections.abc import Iterable, Iterator

from zh_pipeline.formats.parses.sentences import Document, Sentence
from zh_pipeline.formats.table import format_table, printable

_HEADER = ("ID", "WORD", "UPOS", "XPOS", "RELATION", "HEAD", "", "ENTITY")
_NUMBER_COLUMNS = (0, 5)


def write_table(documents: Iterable[Document]) -> Iterator[str]:
    """Yield each sentence, with a table of its words under it."""
    for document in documents:
        if document.title:
            yield f"==> {printable(document.title)} <==\n"
        for sentence in document.sentences:
            yield f"{printable(sentence.unwrapped_text())}\n"
            for tree in sentence.ranked():
                yield f"{tree.caption}\n" * bool(tree.rank) + f"{_table(tree)}\n"


def _table(sentence: Sentence) -> str:
    forms = ["", *sentence.forms]
    rows = zip(
        map(str, range(1, len(forms))),
        sentence.forms,
        sentence.upos,
        sentence.xpos,
        sentence.deprels,
        map(str, sentence.heads),
        [forms[head] for head in sentence.heads],
        ["" if tag == "O" else tag for tag in sentence.entity_tags()],
        strict=True,
    )
    return format_table([_HEADER, *rows], right=_NUMBER_COLUMNS)
