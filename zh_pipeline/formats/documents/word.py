"""Read the body of a Word file as it looks with its tracked changes accepted."""

from typing import Any

import docx
from docx.oxml.ns import qn

from zh_pipeline.formats.documents.archive import open_archive
from zh_pipeline.formats.documents.markup import Block, Role, tree_blocks
from zh_pipeline.formats.files import File

_HIDDEN = "del moveFrom pPr rPr rt"
_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_ROLES: dict[str, Role | str] = {
    **{qn(f"w:{tag}"): Role.HIDDEN for tag in _HIDDEN.split()},
    f"{_COMPATIBILITY}Fallback": Role.HIDDEN,  # repeats a text box for old programs
    qn("w:p"): Role.PARAGRAPH,
    qn("w:tr"): Role.ROW,
    qn("w:tc"): Role.CELL,
    qn("w:txbxContent"): Role.FLOATING,
    qn("w:tab"): "\t",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
}
_TEXT = (qn("w:t"), qn("m:t"))
_RUN, _VANISH, _VALUE = qn("w:r"), f"{qn('w:rPr')}/{qn('w:vanish')}", qn("w:val")


def word_blocks(file: File) -> list[Block]:
    """Return the paragraphs, table rows and text boxes. Headers, notes and comments stay out."""
    with open_archive(file, "a Word file") as archive:
        body = docx.Document(archive).element.body
        return list(tree_blocks(body, _describe, str.strip, mixed=False))


def _describe(element: Any) -> Role | str:
    if element.tag in _TEXT:
        return element.text or ""
    if element.tag == _RUN and (vanish := element.find(_VANISH)) is not None:
        return Role.INLINE if vanish.get(_VALUE) in ("0", "false", "off") else Role.HIDDEN
    return _ROLES.get(element.tag, Role.INLINE)
