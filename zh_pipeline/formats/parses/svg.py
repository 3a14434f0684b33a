"""Write parses as one SVG image, each tree under the one before."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from zh_pipeline.formats.page import FONTS, escape
from zh_pipeline.formats.parses.drawing import STYLE, draw_tree
from zh_pipeline.formats.parses.sentences import Document
from zh_pipeline.formats.table import display_width

_IN_MEMORY_BYTES = 1 << 22
_TITLE_HEIGHT = 30


def write_svg(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the image in pieces. Its size comes first, so the trees wait in a temporary file."""
    width, height = 1, 1
    with SpooledTemporaryFile(_IN_MEMORY_BYTES, "w+", encoding="utf-8") as body:
        for document in documents:
            if document.title:
                body.write(f'<text x="10" y="{height + 22}">{escape(document.title)}</text>\n')
                width = max(width, 9 * display_width(document.title) + 20)
                height += _TITLE_HEIGHT
            for tree in (draw_tree(one) for each in document.sentences for one in each.ranked()):
                body.write(f'<g transform="translate(0 {height})">{tree.markup}</g>\n')
                width, height = max(width, tree.width), height + tree.height
        yield (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="zh" width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}">\n'
            f"<style>text {{ font-family: {FONTS}; }}{STYLE}</style>\n"
            '<rect width="100%" height="100%" fill="#fff"/>\n'
        )
        body.seek(0)
        yield from body
    yield "</svg>\n"
