"""Read the body of an OpenDocument text, as it looks with its tracked changes accepted."""

import re
import zipfile
from typing import Any

from lxml import etree

from zh_pipeline.formats.documents.archive import locked, open_archive
from zh_pipeline.formats.documents.markup import Block, Role, tree_blocks
from zh_pipeline.formats.files import File, source_name

_HIDDEN = "annotation binary-data desc forms note number ruby-text title tracked-changes"
_BREAK, _TAB = "\u2028", "\u2029"  # these survive the collapsing of whitespace
_ROLES: dict[str, Role | str] = {
    **dict.fromkeys(_HIDDEN.split(), Role.HIDDEN),
    "p": Role.PARAGRAPH,
    "h": Role.PARAGRAPH,
    "table-row": Role.ROW,
    "table-cell": Role.CELL,
    "covered-table-cell": Role.CELL,
    "text-box": Role.FLOATING,
    "custom-shape": Role.FLOATING,
    "line-break": _BREAK,
    "tab": _TAB,
    "s": " ",
}
_SPACES = re.compile(r"[ \t\r\n]+")


def opendocument_blocks(file: File) -> list[Block]:
    """Return the paragraphs, table rows and text boxes. Headers, notes and comments stay out."""
    with open_archive(file, "an OpenDocument text") as stream, zipfile.ZipFile(stream) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise locked(source_name(file))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        body = etree.parse(archive.open("content.xml"), parser).find("{*}body/{*}text")
        return list(tree_blocks(body, _describe, _tidy))


def _describe(element: Any) -> Role | str:
    if not isinstance(element.tag, str):  # an entity, which is never expanded
        return Role.HIDDEN
    return _ROLES.get(element.tag.rpartition("}")[2], Role.INLINE)


def _tidy(text: str) -> str:
    return _SPACES.sub(" ", text).replace(_BREAK, "\n").replace(_TAB, "\t").strip()
