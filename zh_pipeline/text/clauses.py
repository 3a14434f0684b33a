"""Cut sentences into clauses at their commas, semicolons and colons."""

import re
from collections.abc import Iterator

from zh_pipeline.text.patterns import EMAIL, NUMBER, URL
from zh_pipeline.text.sentences import CLOSERS, grapheme_end, sentence_spans, trimmed_spans

_PAUSE_OR_WHOLE = re.compile(
    rf"{URL}|{EMAIL}|{NUMBER}|《[^《》]{{0,60}}》"
    rf"|(?P<pause>[，；：﹐﹔﹕,;:]+(?:[{CLOSERS}]|\"(?=\s))*)"
)
_WORD = re.compile(r"\w")


def clause_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each clause, with the guarantees of `sentence_spans`.

    A clause keeps its final mark. The enumeration comma `、` does not end one.
    """
    return trimmed_spans(text, _ends(text))


def _ends(text: str) -> Iterator[int]:
    for start, end in sentence_spans(text):
        pending = None  # a cut stands only once there are words on both sides of it
        for match in _PAUSE_OR_WHOLE.finditer(text, start, end):
            if match.lastgroup:
                if _WORD.search(text, start, match.start()):
                    if pending:
                        yield pending
                    pending = min(grapheme_end(text, match.end()), end)
                start = match.end()
        if pending and _WORD.search(text, start, end):
            yield pending
        yield end
