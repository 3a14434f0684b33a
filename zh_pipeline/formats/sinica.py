"""Read the Sinica Treebank's bracketed trees: `#id S(role:TAG:word|role:NP(…))#。(CATEGORY)`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.formats.text import read_lines

_DEEPEST = 200
_LINE = re.compile(r"(?:#\S*\s+)?(?P<tree>[^#].*?\))\s*(?:#\s*(?P<end>[^#]*))?")
_FINAL_MARK = re.compile(r"(\S+?)\s*\(([A-Za-z]+)\)")
_ITEMS = re.compile(r"[()|]|[^()|]+")
_FEATURES = re.compile(r"\[([^\]}]*)[\]}]")  # the sample closes two with a brace
_LEAF = re.compile(r"([^:]+):(?:[Hh]ead:)?([^:\s]+):\s*([^\t]+)")  # and doubles two roles


class Node(NamedTuple):
    """A phrase with its children, or a word with its tag as `category`."""

    role: str
    category: str
    features: list[str]  # what stood in square brackets after either
    word: str
    children: list["Node"]


class SinicaTree(NamedTuple):
    """One line: a clause, and the mark that ends it, which is outside the tree."""

    root: Node
    final_mark: Node | None


def read_sinica(
    path: File, on_malformed: Callable[[InputError], None], encoding: str | None = None
) -> Iterator[SinicaTree]:
    """Yield the trees of a file, and hand `on_malformed` an error for each other line of text."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip():
            try:
                yield SinicaTree(*_read_line(line.strip()))
            except ValueError as error:
                on_malformed(InputError(f"{source_name(path)}:{number}: {error}"))


def _read_line(line: str) -> tuple[Node, Node | None]:
    parts = _LINE.fullmatch(line)
    if not parts:
        raise ValueError("expected #id TREE#mark(CATEGORY)")
    root = _read_tree(parts["tree"])
    if not parts["end"]:
        return root, None
    if not (mark := _FINAL_MARK.fullmatch(parts["end"])):
        raise ValueError(f"expected mark(CATEGORY) after the tree, found {parts['end'][:20]!r}")
    return root, Node("", mark[2].upper(), [], mark[1], [])


def _read_tree(text: str) -> Node:
    top = Node("", "", [], "", [])
    open_phrases, wants_child = [top], True
    items = [item.strip() for item in _ITEMS.findall(text) if item.strip()]
    for item, following in zip(items, [*items[1:], ""], strict=True):
        if item in "|)" and wants_child:
            raise ValueError("a phrase has an empty child")
        if item in "|)" and len(open_phrases) == 1:
            raise ValueError(f"{item!r} stands outside the tree")
        if item == ")":
            open_phrases.pop()
        elif item in "|(":
            if item == "(" and not (wants_child and len(open_phrases) > 1):
                raise ValueError("a phrase has no label")
            wants_child = True
        elif not wants_child:
            raise ValueError(f"expected '|' before {item[:20]!r}")
        else:
            wants_child = following == "("
            node = _phrase(item, len(open_phrases)) if wants_child else _leaf(item)
            open_phrases[-1].children.append(node)
            open_phrases += [node] * wants_child
    if len(open_phrases) > 1:
        raise ValueError("a '(' is never closed")
    return top.children[0]


def _phrase(label: str, depth: int) -> Node:
    if depth > _DEEPEST:
        raise ValueError(f"phrases are nested more than {_DEEPEST} deep")
    role, _, category = label.partition(":") if depth > 1 else ("", "", label)
    return _node(role, category, "")


def _leaf(item: str) -> Node:
    if not (fields := _LEAF.fullmatch(item)):
        raise ValueError(f"expected role:TAG:word, found {item[:20]!r}")
    return _node(*fields.groups())


def _node(role: str, category: str, word: str) -> Node:
    features = [name for found in _FEATURES.findall(role + category) for name in found.split(",")]
    role, category = (_FEATURES.sub("", label).strip() for label in (role, category))
    if re.search(r"\s", role + category):
        raise ValueError(f"a role or category has a space in it: {role[:20]}:{category[:20]}")
    return Node(role, category, features, word, [])
