"""Read the text of a web page, less its menus, scripts and hidden parts."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.markup import Block, Role, tree_blocks
from zh_pipeline.text.patterns import HAN

_TAGS = {
    Role.PARAGRAPH: "address article aside blockquote body caption center dd details div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre "
    "section summary table ul",
    Role.ROW: "tr",
    Role.CELL: "td th",
    Role.HIDDEN: "audio button canvas datalist dialog iframe nav noframes noscript object rp rt "
    "script select style svg template textarea title video annotation",
}
_ROLES = {tag: role for role, tags in _TAGS.items() for tag in tags.split()}
_AROUND_THE_CONTENT = ("aside", "footer")
_HIDDEN_ROLES = ("navigation", "banner", "contentinfo", "search")
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BREAK = "\u2028"  # survives the collapsing of whitespace
_WIDE = f"[{HAN}\u3000-\u303f\uff00-\uffef]"
_SPACES = re.compile(r"[ \t\r\n\f]+")


def html_blocks(markup: str, name: str) -> Iterator[Block]:
    """Yield the page's `<main>` if it has one, and else its body."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True, no_network=True
    )
    # libxml2 would drop the text after </html>, which browsers show.
    root = etree.fromstring(re.sub(rb"(?i)</(?:html|body)\s*>", b"", markup.encode()), parser)
    for error in parser.error_log.filter_from_fatals():
        raise InputError(f"{name}:{error.line}: the elements are nested too deeply")
    if root is None:
        return
    for element in root.xpath("//pre[not(ancestor::pre)]"):
        for node in element.iter():
            node.text = node.text and node.text.replace("\n", _BREAK)
            node.tail = node.tail if node is element else (node.tail or "").replace("\n", _BREAK)
    mains = [main for main in root.iter("main") if _describe(main) is not Role.HIDDEN]
    in_main = list(tree_blocks(mains[0], _describe, _tidy)) if len(mains) == 1 else None
    yield from in_main or tree_blocks(root, _describe, _tidy)


def _describe(element: Any) -> Role | str:
    tag, attributes = element.tag, element.attrib
    if tag == "br":
        return _BREAK
    if attributes and (
        "hidden" in attributes
        or attributes.get("role") in _HIDDEN_ROLES
        or (tag != "body" and _HIDDEN_STYLE.search(attributes.get("style", "")))
    ):
        return Role.HIDDEN
    if tag in _AROUND_THE_CONTENT and next(element.iterancestors("article"), None) is None:
        return Role.HIDDEN
    return _ROLES.get(tag, Role.INLINE)


def _tidy(text: str) -> str:
    """Collapse whitespace as CSS does: a new line between two wide characters is nothing."""

    def collapsed(spaces: re.Match[str]) -> str:
        around = text[max(spaces.start() - 1, 0)] + text[spaces.end() : spaces.end() + 1]
        return "" if "\n" in spaces[0] and re.fullmatch(_WIDE * 2, around) else " "

    lines = _SPACES.sub(collapsed, text).split(_BREAK)
    return "\n".join(line.strip(" ") for line in lines).strip()
