"""Draw one dependency tree as SVG elements, with Chinese words set close together."""

import re
from itertools import accumulate
from typing import NamedTuple

from zh_pipeline.formats.page import escape
from zh_pipeline.formats.parses.sentences import Sentence
from zh_pipeline.formats.table import display_width

STYLE = """
.tree text { text-anchor: middle; font-size: 11px; fill: #57606a; }
.tree .caption { text-anchor: start; font-size: 12px; }
.tree .word { font-size: 18px; fill: #1f2328; }
.tree .relation { fill: #0b62c4; }
.tree .entity { fill: #9a4a00; }
.tree .arc { fill: none; stroke: #8c959f; }
.tree .tips { fill: #57606a; }
.tree .mark { fill: #fff1d6; }
"""

_MARGIN = 10
_LEVEL_HEIGHT = 22
_WORD_CELL = 10  # per terminal cell, at the size of a word
_LABEL_CELL = 7
_CAPTION_HEIGHT = 16
_CKIP_TAG = re.compile(r"N[a-h][a-u]+|Nv\d|[CDT][a-k]+|V[A-L_]\d+|P\d\d|D[EM]|[A-Z]+CATEGORY")


class Drawing(NamedTuple):
    """A group of SVG elements, and the room that it takes from the origin."""

    markup: str
    width: int
    height: int


def draw_tree(sentence: Sentence) -> Drawing:
    """Draw the words with their tags and entities, and an arrow from each head."""
    tags = _shown_tags(sentence)
    edges = list(accumulate(_column_widths(sentence, tags), initial=_MARGIN))
    centres = [(edges[i] + edges[i + 1]) // 2 for i in range(len(sentence.forms))]
    levels = _arc_levels(sentence.heads)
    base = _MARGIN + 12 + max(levels) * _LEVEL_HEIGHT

    parts = []
    if caption := sentence.caption:
        parts.append(f'<text class="caption" x="{_MARGIN}" y="{_CAPTION_HEIGHT}">{caption}</text>')
        base += _CAPTION_HEIGHT
    for label, first, stop in sentence.entities:
        left, width = edges[first] + 2, edges[stop] - edges[first] - 4
        parts.append(
            f'<rect class="mark" x="{left}" y="{base + 3}" width="{width}" height="57" rx="5"/>'
            f'<text class="entity" x="{left + width // 2}" y="{base + 55}">{escape(label)}</text>'
        )
    arcs, labels = [], []
    for x, form, tag, head, deprel, level in zip(
        centres,
        sentence.forms,
        tags,
        sentence.heads,
        sentence.deprels,
        levels,
        strict=True,
    ):
        top, middle = base - level * _LEVEL_HEIGHT, x
        if head:
            side = 1 if x > centres[head - 1] else -1
            origin = centres[head - 1] + 6 * side
            arcs.append(
                f"M{origin} {base}V{top + 6}q0 -6 {6 * side} -6H{x - 6 * side}"
                f"q{6 * side} 0 {6 * side} 6V{base - 5}"
            )
            middle = (origin + x) // 2
        else:
            arcs.append(f"M{x} {top}V{base - 5}")
        labels.append(
            f'<text class="word" x="{x}" y="{base + 23}">{escape(form)}</text>'
            f'<text x="{x}" y="{base + 40}">{escape(tag)}</text>'
            f'<text class="relation" x="{middle}" y="{top - 4}">{escape(deprel)}</text>'
        )
    tips = "".join([f"M{x} {base}l-3 -7h6z" for x in centres])
    parts.append(f'<path class="arc" d="{"".join(arcs)}"/><path class="tips" d="{tips}"/>')
    markup = f'<g class="tree">{"".join(parts + labels)}</g>'
    width = max(edges[-1], _MARGIN + len(caption) * _LABEL_CELL) + _MARGIN
    return Drawing(markup, width, base + 60 + _MARGIN)


def _shown_tags(sentence: Sentence) -> list[str]:
    """Show UPOS, but in the Sinica scheme CKIP's tags, of which UPOS is only a rough reading."""
    if any(map(_CKIP_TAG.fullmatch, sentence.xpos)):
        return [tag.removesuffix("CATEGORY") for tag in sentence.xpos]
    return [upos or xpos for upos, xpos in zip(sentence.upos, sentence.xpos, strict=True)]


def _column_widths(sentence: Sentence, tags: list[str]) -> list[int]:
    widths = [
        max(display_width(form) * _WORD_CELL + 12, len(tag) * _LABEL_CELL + 16, 44)
        for form, tag in zip(sentence.forms, tags, strict=True)
    ]
    for i, (head, deprel) in enumerate(zip(sentence.heads, sentence.deprels, strict=True)):
        if head and abs(head - 1 - i) == 1:  # the label must fit between two neighbours
            missing = len(deprel) * _LABEL_CELL + 18 - (widths[i] + widths[head - 1]) // 2
            if missing > 0:
                widths[i] += missing
                widths[head - 1] += missing
    return widths


def _arc_levels(heads: list[int]) -> list[int]:
    """Raise each arc one level above the shorter ones under it, and the root above all."""
    levels, skyline = [0] * len(heads), [0] * len(heads)
    for _, i in sorted((abs(head - 1 - i), i) for i, head in enumerate(heads) if head):
        left, right = sorted((i, heads[i] - 1))
        levels[i] = max(skyline[left:right]) + 1
        skyline[left:right] = [levels[i]] * (right - left)
    levels[heads.index(0)] = max(levels) + 1
    return levels
