"""Write parses as one HTML page: each sentence, with its tree under it."""

from collections.abc import Iterable, Iterator

from zh_pipeline.formats.page import escape, page
from zh_pipeline.formats.parses.drawing import STYLE, draw_tree
from zh_pipeline.formats.parses.sentences import Document

_STYLE = """
figure { margin: 0; padding: 1rem 0; border-top: 1px solid var(--line);
  content-visibility: auto; contain-intrinsic-size: auto 16rem; }
figcaption { font-size: 1.1rem; overflow-wrap: anywhere; }
figure div { overflow-x: auto; }
"""


def write_html(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the page in pieces."""
    return page("Parses", _body(documents), _STYLE + STYLE)


def _body(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        if document.title:
            yield f"<h2>{escape(document.title)}</h2>\n"
        for sentence in document.sentences:
            trees = "".join(
                f'<div><svg width="{tree.width}" height="{tree.height}">{tree.markup}</svg></div>'
                for tree in map(draw_tree, sentence.ranked())
            )
            caption = escape(sentence.unwrapped_text())
            yield f"<figure><figcaption>{caption}</figcaption>{trees}</figure>\n"
