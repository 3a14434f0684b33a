"""Take the paragraphs and table rows out of a tree of HTML, Word or OpenDocument elements."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any

from lxml import etree

Block = list[str]
"""A paragraph, as one string, or the cells of a table's row."""


class Role(Enum):
    """What an element means for the text."""

    INLINE = auto()
    PARAGRAPH = auto()
    ROW = auto()
    CELL = auto()
    FLOATING = auto()
    """A text box, which is read after the paragraph that holds it."""
    HIDDEN = auto()


Describe = Callable[[Any], Role | str]
"""Gives an element's role, or the text that it stands for."""


def tree_blocks(
    root: Any, describe: Describe, tidy: Callable[[str], str], mixed: bool = True
) -> Iterator[Block]:
    """Yield what has any text, in reading order. `tidy` settles a paragraph's whitespace.

    Unless content is `mixed`, the only text is what `describe` gives.
    """
    parts: list[str] = []
    cells: list[list[str]] | None = None
    roles: list[Role | str] = []
    floating: list[Any] = []
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        opens = event == "start"
        if opens:
            roles.append(Role.PARAGRAPH if element is root else describe(element))
        role = roles[-1] if opens else roles.pop()
        if role is Role.ROW and _holds_a_row(element):  # a table that only lays out the page
            role = Role.PARAGRAPH
        if role in (Role.PARAGRAPH, Role.ROW, Role.CELL):
            found = [[text]] if parts and (text := tidy("".join(parts))) else []
            found += [b for box in floating for b in tree_blocks(box, describe, tidy, mixed)]
            parts, floating = [], []
            if cells:
                cells[-1] += (cell for block in found for cell in block)
            else:
                yield from found
            if role is Role.ROW:
                if cells and any(cells):
                    yield ["\n\n".join(paragraphs) for paragraphs in cells]
                cells = [] if opens else None
            elif role is Role.CELL and opens and cells is not None:
                cells.append([])
        elif opens and role is not Role.INLINE:
            walk.skip_subtree()
            if role is Role.FLOATING:
                floating.append(element)
            elif isinstance(role, str):
                parts.append(role)
            continue
        if mixed and (text := element.text if opens else element.tail):
            parts.append(text)


def _holds_a_row(row: Any) -> bool:
    return next(row.iterdescendants(row.tag), None) is not None
