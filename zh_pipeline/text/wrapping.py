"""Tell the line breaks that only wrap prose from those that end something.

A wrapped line is full: what follows it would not have fitted. Each line therefore implies a
range of wrapping widths, and prose shows itself as neighbouring lines whose ranges overlap.
Only nearby lines count as evidence, so one text may mix wrapped and unwrapped parts.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from zh_pipeline.text.composition import as_if_composed
from zh_pipeline.text.patterns import HAN, LIST_MARKER

_MIN_CHARACTERS = 8
_MIN_COLUMNS_OF_ONE_LINE = 28  # a Han character takes two
_MIN_COLUMNS_UNPUNCTUATED = 40
_MAX_CHARACTERS = 200
_NEARBY_LINES = 12

_STOPS = "。！？!?.…：:；;︰"
_CLOSERS = "」』”’）)\"'"
_ENDINGS = _STOPS + _CLOSERS
_PAUSES = "，,、"
_NEVER_FIRST = "，。、；：！？」』）》”"
_UNFINISHED_LINE = re.compile(r"\n(?<![。！？\n]\n)(?<![。！？\n]\r\n)(?![\r\n]|\Z)")
_INNER_STOP = re.compile(r"[。！？][^。！？」』”）]|[a-z][.!?] +[A-Z]")
_INNER_PAUSE = re.compile(r"[，、。；,].")
_BLOCK_START = re.compile(rf"\s*(?:{LIST_MARKER}|#+ |[>|]|第.{{1,7}}?[條条章節节]\s|\[?\d\d:\d\d)")
_NEVER_WRAPPED = re.compile(r"\s*(?:#+ |\||[-=*_─]{4})")
_SPEAKER = re.compile(r"[^，。、！？：:,]{1,16}(?:：|: )")
_UNBREAKABLE = re.compile(
    r"\s*[「『（《“]*(?:[!-~\xc0-\u036f\u1e00-\u1eff’“”—]+|.)[，。、；：！？」』）》”]*"
)
_HAN = re.compile(f"[{HAN}]")
_ONLY_WIDE = re.compile("[^\\x00-\u2e7f]+")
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


@as_if_composed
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


def _implied_widths(line: str, following: str, after_full_line: bool = False) -> _Widths | None:
    if not _MIN_CHARACTERS <= len(line) <= _MAX_CHARACTERS or _NEVER_WRAPPED.match(line):
        return None
    unit = _UNBREAKABLE.match(following, 0, _MAX_CHARACTERS)
    if not unit or _NEVER_WRAPPED.match(following):
        return None
    columns, moved = _columns(line), unit[0].lstrip()
    if line[-1] == "-" or (after_full_line and line[-1].isascii() and line[-1].isalnum()):
        moved = following.split(maxsplit=1)[0]  # some programs break only at spaces and hyphens
    hanging = line[-1] in _NEVER_FIRST  # closing marks may stick out into the margin
    widths = _Widths(
        len(line) - hanging,
        len(line) + len(moved),
        columns - len(_MAYBE_NARROW.findall(line)) - 2 * hanging,
        columns + _columns(moved),
    )
    return widths if _fits(following, widths) else None


def _fits(line: str, widths: _Widths) -> bool:
    return len(line) <= widths.max_characters + 1 or (
        len(line) <= widths.max_columns
        and _columns(line) - len(_MAYBE_NARROW.findall(line)) <= widths.max_columns + 2
    )


def _is_finished(line: str, following: str) -> bool:
    """Say whether a line ends in a stop, or in a mark that introduces the next."""
    last = line.rstrip(_CLOSERS)[-1:]
    return last in _STOPS and not (line[-2:-1].isdigit() and following[0].isdigit())


def _starts_anew(line: str, following: str, in_run: bool) -> bool:
    """Say whether `following` opens a paragraph, a list item or a speaker's turn."""
    finished = _is_finished(line, following)
    if "://" in line and line[-1].isascii() and not following[0].isascii() and not in_run:
        return True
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
            widths = _implied_widths(line, following, previous is not None)
        in_run = bool(previous and widths and previous.overlap(widths))
        if widths and _starts_anew(line, following, in_run):
            widths, in_run = None, False
        if not in_run:
            if previous:
                yield range(start, i), previous
            start = i
        previous = widths


def _is_prose(lines: list[str], run: range, widths: _Widths) -> bool:
    """Judge full lines, and the line after them: the fewer they are, the more proof it takes."""
    full, last = lines[run.start : run.stop], lines[run.stop]
    cut_short = sum(
        lines[i][-1] not in _PAUSES and not _is_finished(lines[i], lines[i + 1]) for i in run
    )
    holds_sentences = any(map(_INNER_STOP.search, full))
    if not holds_sentences and last[-1] not in _ENDINGS and full[-1][-1] not in _ENDINGS:
        # A transcript without stops is wrapped only if every line is as long as the next.
        even = len(set(map(len, full))) == 1 or all(map(_INNER_PAUSE.search, full))
        wide = widths.max_columns > _MIN_COLUMNS_UNPUNCTUATED
        return wide and len(run) >= 2 and cut_short > 0 and even and _stands_out(lines, run, widths)
    if not holds_sentences and _is_ragged(lines, run):
        return False
    if (
        len(run) >= 3
        and 2 * cut_short >= len(run)
        and (holds_sentences or len(run) >= 6)
        and any(map(_INNER_PAUSE.search, full))
    ):
        return True
    if cut_short == 0:
        # Verse breaks at its punctuation every time; prose does so now and then.
        unfinished = any(line[-1] in _PAUSES for line in full) or last[0] in _NEVER_FIRST
        uneven = any(map(_INNER_PAUSE.search, full)) and len(last) != len(full[-1])
        least = _MIN_COLUMNS_OF_ONE_LINE if uneven else _MIN_COLUMNS_UNPUNCTUATED
        irregular = holds_sentences or widths.max_columns > least
        return unfinished and irregular and _stands_out(lines, run, widths)
    like_a_title = not _HAN.search(full[0]) and len(full[0]) < 50 and not last[0].islower()
    if len(run) == 1 and (like_a_title or widths.max_columns < _MIN_COLUMNS_OF_ONE_LINE):
        return _stands_out(lines, run, widths, like_it=3)
    return _stands_out(lines, run, widths)


def _is_ragged(lines: list[str], run: range) -> bool:
    """Say whether short lines of Chinese differ in length with no cause, as subtitles do."""
    lengths = {
        len(lines[i])
        for i in run
        if _ONLY_WIDE.fullmatch(lines[i] + lines[i + 1][:1])
        and set(lines[i][-1] + lines[i + 1][:2]).isdisjoint(_NEVER_FIRST)
    }
    return len(lengths) > 1 and 2 * max(lengths) <= _MIN_COLUMNS_UNPUNCTUATED


def _stands_out(lines: list[str], run: range, widths: _Widths, like_it: int = 0) -> bool:
    """Say whether the lines nearby could have been wrapped at the same width."""
    first = max(run.start - _NEARBY_LINES, 0)
    nearby = lines[first : run.stop + _NEARBY_LINES]
    full = loose = 0
    for number, (line, following) in enumerate(pairwise([*nearby, ""]), first):
        if not _fits(line, widths) and "://" not in line:
            return False
        if line and following and number not in run and line[-1] not in _ENDINGS:
            implied = _implied_widths(line, following)
            if implied and implied.overlap(widths):
                full += 1
            elif not _BLOCK_START.match(line):
                loose += 1  # it stops short with no mark, as a heading or a chat line does
    return full >= like_it and loose <= full + len(run) + 1
