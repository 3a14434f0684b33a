"""Find the same spans in a text whether its accents are composed (NFC) or not (NFD)."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import wraps

Spans = list[tuple[int, int]]

_ACCENT = re.compile("[\u0300-\u036f]")
_ACCENTED = re.compile("[^\\W\\d_][\u0300-\u036f]{1,4}")


def as_if_composed(find_spans: Callable[[str], Spans]) -> Callable[[str], Spans]:
    """Make a function look at composed letters, and give offsets into the text as it is."""

    @wraps(find_spans)
    def find(text: str) -> Spans:
        if not _ACCENT.search(text):
            return find_spans(text)
        ends, removed = [], [0]

        def compose(match: re.Match[str]) -> str:
            letter = unicodedata.normalize("NFC", match[0])
            removed.append(removed[-1] + len(match[0]) - len(letter))
            ends.append(match.end() - removed[-1])
            return letter

        return [
            (start + removed[bisect_right(ends, start)], end + removed[bisect_right(ends, end)])
            for start, end in find_spans(_ACCENTED.sub(compose, text))
        ]

    return find
