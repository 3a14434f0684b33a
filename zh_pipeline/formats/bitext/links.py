"""Write the links of sentence pairs as Pharaoh, JSONL or HTML."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from zh_pipeline.alignment.links import Link
from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.page import escape, page

_STYLE = """
section { border-bottom: 1px solid var(--line); padding: .6rem 0; }
section p { margin: .3rem 0; }
.word { display: inline-block; text-align: center; vertical-align: top; margin: 0 .25rem .3rem; }
.word b { display: block; font-weight: normal; font-size: 1.15rem; }
.word i { font-style: normal; font-size: .85rem; color: var(--accent); }
.unlinked { color: #8c959f; }
"""


class Linked(NamedTuple):
    """One sentence pair, as tokens, with its links."""

    id: Any
    zh: Sequence[str]
    other: Sequence[str]
    links: Sequence[Link]
    language: str


def pharaoh_lines(pairs: Iterable[Linked]) -> Iterator[str]:
    """Give one line of `zh-other` token numbers for each pair."""
    return (" ".join([f"{zh}-{other}" for zh, other, _ in pair.links]) + "\n" for pair in pairs)


def jsonl_lines(pairs: Iterable[Linked]) -> Iterator[str]:
    """Give the tokens, the links between them, and each link's score."""
    for name, zh, other, links, language in pairs:
        numbers, scores = [link[:2] for link in links], [link.score for link in links]
        yield dump_row({"id": name, "zh": zh, language: other, "links": numbers, "scores": scores})


def html_lines(pairs: Iterable[Linked]) -> Iterator[str]:
    """Show each Chinese word over the words that it is linked to, then the translation."""
    return page("Word links", map(_section, pairs), _STYLE)


def _section(pair: Linked) -> str:
    language = pair.language
    glosses: list[list[str]] = [[] for _ in pair.zh]
    for link in pair.links:
        glosses[link.zh].append(pair.other[link.other])
    linked = {link.other for link in pair.links}
    words = "".join(
        f'<span class="word"><b>{escape(word)}</b>'
        f'<i lang="{language}">{escape(" ".join(gloss))}</i></span>'
        for word, gloss in zip(pair.zh, glosses, strict=True)
    )
    translation = " ".join(
        escape(word) if number in linked else f'<span class="unlinked">{escape(word)}</span>'
        for number, word in enumerate(pair.other)
    )
    return f'<section>\n<p>{words}</p>\n<p lang="{language}">{translation}</p>\n</section>\n'


WRITERS = {"pharaoh": pharaoh_lines, "jsonl": jsonl_lines, "html": html_lines}
