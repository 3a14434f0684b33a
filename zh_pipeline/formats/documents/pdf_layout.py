"""Rebuild paragraphs from the lines of a PDF, by where they stand on their pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from zh_pipeline.text.patterns import HAN, LIST_MARKER

_NEARBY_LINES = 10
_EDGE = 0.1  # of a page's height: where running heads are
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef\ufe10-\ufe4f]")
_FINISHED = re.compile(r"[。！？!?.：:；;][」』”’）)\"']*$")
_ITEM = re.compile(rf"{LIST_MARKER}|第.{{1,7}}?[條条章節节]\s")
_UNBREAKABLE = re.compile(r"[「『（《“]*(?:[!-\u2e7f]+|.)[，。、；：！？」』）》”]*")
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:第|(?i:page|trang))?\s*0\s*[頁页]?(?:\W*(?:共|of)?\s*0\s*[頁页]?)?[-–—\s]*"
)
_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")


class Line(NamedTuple):
    """Measured in points from the bottom left of the page."""

    text: str
    left: float
    bottom: float
    right: float
    top: float
    size: float


class Page(NamedTuple):
    """The lines are in the order in which the file draws them."""

    width: float
    height: float
    lines: list[Line]


def paragraphs(pages: Sequence[Page]) -> Iterator[str]:
    """Join the lines that only wrap, across pages too. Drop running heads and page numbers."""
    upright = [_upright(page) for page in _without_running_heads(pages)]
    lines = [line for page in upright for line in page.lines]
    owners = [page for page in upright for _ in page.lines]
    hyphens = _Hyphens(lines)
    parts: list[str] = []
    for number, line in enumerate(lines):
        following = lines[number + 1] if number + 1 < len(lines) else None
        nearby = lines[max(number - _NEARBY_LINES, 0) : number + _NEARBY_LINES]
        if (
            following is None
            or (owners[number] is owners[number + 1] and _goes_back(line, following))
            or not _wraps(line, following, nearby, owners[number].width)
        ):
            yield "".join([*parts, line.text])
            parts = []
        elif re.search(r"\w-$", line.text[-2:]):
            parts.append(line.text[:-1] if hyphens.split_a_word(line, following) else line.text)
        else:
            parts.append(line.text + " " * (not _WIDE.search(line.text[-1] + following.text[0])))


def _without_running_heads(pages: Sequence[Page]) -> list[Page]:
    def key(page: Page, line: Line) -> tuple[str, int] | None:
        at_edge = line.top < _EDGE * page.height or line.bottom > (1 - _EDGE) * page.height
        return (re.sub(r"\d+", "0", line.text), round(line.top / 5)) if at_edge else None

    counts = Counter(found for page in pages for found in {key(page, x) for x in page.lines})
    least = max(2, 0.4 * len(pages))  # odd and even pages may have their own
    running = {
        found
        for found, count in counts.items()
        if found and not _FINISHED.search(found[0])
        if count >= least or _PAGE_NUMBER.fullmatch(found[0][:40])
    }
    return [p._replace(lines=[x for x in p.lines if key(p, x) not in running]) for p in pages]


def _upright(page: Page) -> Page:
    """Turn a page of vertical text, whose characters may come one a line, on its side."""
    lines: list[Line] = []
    for line in page.lines:
        above = lines[-1] if lines else None
        if above and _is_column(above) and _is_column(line) and _is_under(line, above):
            lines[-1] = above._replace(text=above.text + line.text, bottom=line.bottom)
        else:
            lines.append(line)
    if 2 * sum(len(x.text) for x in lines if _is_column(x)) <= sum(len(x.text) for x in lines):
        return page
    turned = [
        Line(x.text, page.height - x.top, x.left, page.height - x.bottom, x.right, x.size)
        for x in lines
    ]
    return Page(page.height, page.width, turned)


def _is_column(line: Line) -> bool:
    return line.right - line.left < 1.6 * line.size


def _is_under(line: Line, above: Line) -> bool:
    return abs(line.left - above.left) < line.size and abs(above.bottom - line.top) < line.size


def _goes_back(line: Line, following: Line) -> bool:
    """Text goes up a page only to start the next column."""
    return following.bottom > line.top and following.left < line.right - line.size


def _wraps(line: Line, following: Line, nearby: Sequence[Line], page_width: float) -> bool:
    em = line.size
    if abs(following.size - em) > 0.1 * em:
        return False
    drop = line.bottom - following.bottom
    if abs(drop) < em / 2:  # the next cell of a row, or a piece of the same line
        return -em < following.left - line.right < em
    column = [
        x for x in nearby if abs(x.size - em) <= 0.1 * em and abs(x.left - line.left) < 5 * em
    ]
    margin = max((x.right for x in column), default=line.right)
    is_margin = margin > 0.75 * page_width or sum(x.right > margin - 3 * em for x in column) > 2
    unit = _UNBREAKABLE.match(following.text)
    needed = sum(em if _WIDE.match(c) else 0.6 * em for c in (unit[0] if unit else ""))
    if not is_margin or margin - line.left < 8 * em or line.right + needed + em < margin:
        return False
    drops = [a.bottom - b.bottom for a, b in pairwise(column) if a.bottom - b.bottom > em / 2]
    if drop > min(1.2 * min(drops, default=drop), 3 * em):
        return False
    if not _FINISHED.search(line.text[-8:]):
        return not (_ITEM.match(line.text) and _ITEM.match(following.text))
    return not (_ITEM.match(following.text) or (drop > 0 and following.left > line.left + em))


class _Hyphens:
    """Tell `hyphen-ation` from `well-known` by how the document spells its words elsewhere."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._words = {word for line in lines for word in _WORD.findall(line.text.lower())}
        halves = (self._halves(*pair) for pair in pairwise(lines) if pair[0].text.endswith("-"))
        self._is_hyphenated = any("".join(pair) in self._words for pair in halves if all(pair))

    def split_a_word(self, line: Line, following: Line) -> bool:
        halves = self._halves(line, following)
        return self._is_hyphenated and all(halves) and "-".join(halves) not in self._words

    @staticmethod
    def _halves(line: Line, following: Line) -> tuple[str, str]:
        head = re.search("[a-z]+$", line.text[-40:-1].lower())
        tail = re.match("[a-z]+", following.text)
        return head[0] if head else "", tail[0] if tail else ""
