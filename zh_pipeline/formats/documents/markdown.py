"""Read the prose of a Markdown file, less its marks, code blocks and front matter."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.html import html_blocks
from zh_pipeline.formats.documents.markup import Block

MAX_NESTING = 100

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ *[:=]).*?\n\1[ \t]*$", re.S | re.M)
_FINISHED = re.compile(r"[。！？!?：.][」』”’）)\"']*$")
# CommonMark leaves these stars as text in `**重點：**內容`, since no space follows the colon.
_UNMATCHED_BOLD = re.compile(r"\*\*(?=\S)([^*\n]+)(?<=\S)\*\*")


def markdown_blocks(source: str, name: str) -> Iterator[Block]:
    """Yield the paragraphs, headings, list items and table rows."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(
        ["table", "strikethrough"]
    )
    if front_matter := _FRONT_MATTER.match(source):
        source = "\n" * front_matter[0].count("\n") + source[front_matter.end() :]
    # Indentation is no sign of code here: Chinese paragraphs often open with spaces.
    tokens = [token for token in parser.disable("code").parse(source) if token.type != "fence"]
    for token in tokens:
        if token.level >= MAX_NESTING - 1 and token.map:  # the parser skips what lies deeper
            raise InputError(f"{name}:{token.map[0] + 1}: lists or quotes are nested too deeply")
        _mend(token.children or [])
    return html_blocks(parser.renderer.render(tokens, parser.options, {}), name)


def _mend(inline: list[Token]) -> None:
    """Keep the line breaks that follow a stop, and drop the stars that were meant as bold."""
    for before, token in pairwise(inline):
        if token.type == "softbreak" and _FINISHED.search(before.content[-8:]):
            token.type = "hardbreak"
    for token in inline:
        if token.type == "text":
            token.content = _UNMATCHED_BOLD.sub(r"\1", token.content)
