"""Tell the line breaks that only wrap prose from those that end something.

A wrapped line is full: what follows it would not have fitted. Each line therefore implies a
range of wrapping widths, and prose shows itself as neighbouring lines whose ranges overlap.
Only nearby lines count as evidence, so one text may mix wrapped and unwrapped parts.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from zh_pipeline.text.patterns import HAN, LIST_MARKER

_MIN_COLUMNS = 16  # a Han character takes two
_MIN_COLUMNS_OF_FEW_LINES = 28
_MIN_COLUMNS_UNPUNCTUATED = 40
_MAX_CHARACTERS = 200
_NEARBY_LINES = 12

_ENDINGS = '。！？!?.…」』”）)"：:；;'
_UNFINISHED_LINE = re.compile(r"\n(?<![。！？\n]\n)(?<![。！？\n]\r\n)(?![\r\n]|\Z)")
_STOP = re.compile(r"[。！？!?；]|\.(?![0-9A-Za-z])|[：:…]\s*$")
_INNER_STOP = re.compile(r"[。！？][^。！？」』”）]|[a-z][.!?] +[A-Z]")
_PAUSE = re.compile(r"[，、。；,]")
_BLOCK_START = re.compile(rf"\s*(?:{LIST_MARKER}|#+ |[>|]|第.{{1,7}}?[條条章節节]\s|\[?\d\d:\d\d)")
_NEVER_WRAPPED = re.compile(r"\s*(?:#+ |\||[-=*_─]{4})")
_SPEAKER = re.compile(r"[^，。、！？：:,]{1,16}(?:：|: )")
_UNBREAKABLE = re.compile(
    r"\s*[「『（《“]*(?:[!-~\xc0-\u036f\u1e00-\u1eff’“”]+|.)[，。、；：！？」』）》”]*"
)
_HAN = re.compile(f"[{HAN}]")
_MAYBE_NARROW = re.compile("[\x80-\u2e7f]")


class _Widths(NamedTuple):
    """The least and the greatest width that would break a line where it is broken."""

    min_characters: int
    max_characters: int
    min_columns: int
    max_columns: int

    def overlap(self, other: "_Widths") -> bool:
        return (self[0] <= other[1] and other[0] <= self[1]) or (
            self[2] <= other[3] and other[2] <= self[3]
        )


def soft_breaks(text: str) -> list[tuple[int, int]]:
    """Return the span of each `\\n` or `\\r\\n` that only wraps running prose, in order."""
    if not _UNFINISHED_LINE.search(text):
        return []
    raw_lines = text.split("\n")
    lines = [line.rstrip() for line in raw_lines]
    ends = list(accumulate(len(line) + 1 for line in raw_lines))
    return [
        (ends[i] - 1 - raw_lines[i].endswith("\r"), ends[i])
        for run, widths in _runs_of_full_lines(lines)
        if _is_prose(lines, run, widths)
        for i in run
    ]


def stands_for_space(text: str, start: int, end: int) -> bool:
    """Say whether a soft break replaced a space, as in English, or nothing, as in Chinese."""
    return not _HAN.search(text, max(start - 30, 0), end + 30)


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _implied_widths(line: str, following: str) -> _Widths | None:
    if not _MIN_COLUMNS // 2 <= len(line) <= _MAX_CHARACTERS or _NEVER_WRAPPED.match(line):
        return None
    unit = _UNBREAKABLE.match(following, 0, _MAX_CHARACTERS)
    if not unit or _NEVER_WRAPPED.match(following):
        return None
    columns, moved = _columns(line), unit[0].lstrip()
    hanging = line[-1] in "，。、；：！？」』）》”"  # closing marks may stick out into the margin
    widths = _Widths(
        len(line) - hanging,
        len(line) + len(moved),
        columns - len(_MAYBE_NARROW.findall(line)) - 2 * hanging,
        columns + _columns(moved),
    )
    return widths if columns >= _MIN_COLUMNS and _fits(following, widths) else None


def _fits(line: str, widths: _Widths) -> bool:
    return len(line) <= widths.max_characters + 1 or (
        len(line) <= widths.max_columns
        and _columns(line) - len(_MAYBE_NARROW.findall(line)) <= widths.max_columns + 2
    )


def _starts_anew(line: str, following: str, in_run: bool) -> bool:
    """Say whether `following` opens a paragraph, a list item or a speaker's turn."""
    finished = line[-1] in _ENDINGS
    if following[0].isspace() and _indent(following) > _indent(line) + 1:
        return finished or not (in_run or _BLOCK_START.match(line))
    if _BLOCK_START.match(following):
        return finished or not in_run or bool(_BLOCK_START.match(line))
    return bool(_SPEAKER.match(following) and (finished or not in_run) and _SPEAKER.match(line))


def _runs_of_full_lines(lines: list[str]) -> Iterator[tuple[range, _Widths]]:
    """Yield each stretch of lines that one width could have broken, and that width."""
    start, previous = 0, None
    for i, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        widths = None
        if following and (previous or not line.endswith("。") or following[-1] != "。"):
            widths = _implied_widths(line, following)
        in_run = bool(previous and widths and previous.overlap(widths))
        if widths and _starts_anew(line, following, in_run):
            widths, in_run = None, False
        if not in_run:
            if previous:
                yield range(start, i), previous
            start = i
        previous = widths


def _is_prose(lines: list[str], run: range, widths: _Widths) -> bool:
    full, last = lines[run.start : run.stop], lines[run.stop]
    cut_short = sum(line[-1] not in _ENDINGS + "，,、" for line in full)
    joined = "".join(full)
    columns = widths.max_columns
    if not _PAUSE.search(joined + last) and not _STOP.search(last):
        return len(run) >= 3 and cut_short == len(run) and columns > _MIN_COLUMNS_UNPUNCTUATED
    holds_sentences = any(map(_INNER_STOP.search, full))
    if not holds_sentences and not _STOP.search(last) and not _STOP.search(joined[-2:]):
        return False
    if len(run) >= 3 and 2 * cut_short >= len(run):
        return True
    if columns < _MIN_COLUMNS_OF_FEW_LINES:
        return len(run) >= 2 and cut_short == len(run) and _is_widest(lines, run, widths)
    if cut_short == 0:
        # Verse breaks at its punctuation every time; prose does so now and then.
        unfinished = any(line[-1] in "，,、" for line in full) or last[0] in "，。、」』”）"
        irregular = holds_sentences or columns > _MIN_COLUMNS_UNPUNCTUATED
        return unfinished and irregular and _is_widest(lines, run, widths)
    return (holds_sentences and cut_short >= 2) or _is_widest(lines, run, widths)


def _is_widest(lines: list[str], run: range, widths: _Widths) -> bool:
    nearby = lines[max(run.start - _NEARBY_LINES, 0) : run.stop + _NEARBY_LINES]
    return all(_fits(line, widths) or "://" in line for line in nearby)
