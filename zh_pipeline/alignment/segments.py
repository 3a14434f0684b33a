"""A text and the stretches of it that are aligned as wholes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

from zh_pipeline.errors import InputError
from zh_pipeline.text.clauses import clause_spans
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.sentences import LINE_ENDS, sentence_spans
from zh_pipeline.text.wrapping import soft_breaks

UNITS = ("sentence", "paragraph", "clause")
MOST_CHARACTERS = 20_000_000
MOST_SEGMENTS = 200_000

_LINE_END = re.compile(f"\r\n|[{LINE_ENDS}]")
_BREAK = re.compile(rf"(?<!\s)\s*[\t{LINE_ENDS}]\s*")
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")


@dataclass(frozen=True)
class Segments:
    """`spans` are offsets into `text`, in order."""

    text: str
    spans: Sequence[Sequence[int]]
    is_given: bool = False
    """The user made these cuts, and says nothing of paragraphs."""

    def __post_init__(self) -> None:
        if len(self.spans) > MOST_SEGMENTS:
            raise InputError(f"a text has over {MOST_SEGMENTS:,} segments; align it in parts")

    @classmethod
    def of(cls, content: "str | Sequence[str] | Segments", unit: str = "sentence") -> "Segments":
        """Cut a text into clauses or sentences, or take segments as they are given."""
        if isinstance(content, Segments):
            return content
        if isinstance(content, str):
            if len(content) > MOST_CHARACTERS:
                raise InputError(
                    f"a text has over {MOST_CHARACTERS:,} characters; align it in parts"
                )
            return cls(content, (clause_spans if unit == "clause" else sentence_spans)(content))
        starts = accumulate((len(segment) + 1 for segment in content), initial=0)
        spans = [(start, start + len(text)) for start, text in zip(starts, content, strict=False)]
        return cls("\n".join(content), spans, is_given=True)

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def texts(self) -> list[str]:
        """Each segment as it was written."""
        return [self.text[start:end] for start, end in self.spans]

    @cached_property
    def paragraph_starts(self) -> list[int]:
        """The segments that follow a line break, unless it only wraps the text."""
        if self.is_given:
            return []
        wraps = {end for _, end in soft_breaks(self.text)}
        starts = []
        for number, ((_, gap_start), (gap_end, _)) in enumerate(pairwise(self.spans), 1):
            found = _LINE_END.search(self.text, gap_start, gap_end)
            if found and found.end() not in wraps:
                starts.append(number)
        return starts

    def paragraphs(self) -> "Segments":
        """Join the segments of each paragraph."""
        edges = [0, *self.paragraph_starts, len(self)] if self.spans else []
        pairs = pairwise(edges)
        return Segments(self.text, [(self.spans[a][0], self.spans[b - 1][1]) for a, b in pairs])

    def joined(self, numbers: Iterable[int]) -> str:
        """Return some segments as running text, on one line."""
        runs = (
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
        )
        stretches = (self.text[self.spans[run[0]][0] : self.spans[run[-1]][1]] for run in runs)
        return one_line("\n".join(stretches))


def check_unit(unit: str) -> None:
    """Refuse a unit that is not one of `UNITS`."""
    if unit not in UNITS:
        raise InputError(f"unknown unit {unit!r}; choose from {', '.join(UNITS)}")


def one_line(text: str) -> str:
    """Replace each line break or tab by a space, or in Chinese by nothing."""
    text = text.strip()

    def joiner(match: re.Match[str]) -> str:
        around = text[match.start() - 1] + text[match.end()]
        return "" if "\t" not in match[0] and _WIDE.search(around) else " "

    return _BREAK.sub(joiner, text)
