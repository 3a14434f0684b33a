"""Leave the other language out of bilingual subtitles."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from zh_pipeline.speech.transcript import Cue
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold

_HAN = re.compile(f"[{HAN}]")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_ALPHABETIC = re.compile("[A-Za-z\u00c0-\u1fff]")
_STOP = re.compile(r"(?<!\.)[.?!][\"”’)]*$")
_ON_ONE_LINE = re.compile(r"(.*[^ -~’]) +((?:[!-~’]+ +){2,60}[!-~’]+)")
_STOPPED_SHARE = 0.1  # of the cues, for a translation to count as punctuated
_BILINGUAL_SHARE = 0.4  # of the Chinese cues, that come with another language


def is_chinese(line: str) -> bool:
    """Say whether a line is Chinese, allowing for the foreign names in it."""
    han = len(_HAN.findall(line))
    return han > 4 * len(_KANA_OR_HANGUL.findall(line)) + len(_ALPHABETIC.findall(line)) / 12


def chinese_only(cues: Sequence[Cue]) -> list[Cue]:
    """Drop translations, be they lines of a cue or cues of their own at the same time.

    In subtitles that are not bilingual, a foreign line is something said, and stays.
    """
    lines = [_lines(cue) for cue in cues]
    marks = [list(map(is_chinese, own)) for own in lines]
    chinese = [cue for cue, own in zip(cues, marks, strict=True) if any(own)]
    starts, reach = [cue.start for cue in chinese], list(accumulate((c.end for c in chinese), max))

    def shadows_chinese(cue: Cue) -> bool:
        middle = (cue.start + cue.end) / 2
        return (begun := bisect_left(starts, middle)) > 0 and reach[begun - 1] > middle

    shadows = [not any(own) and shadows_chinese(cue) for cue, own in zip(cues, marks, strict=True)]
    mixed = [own for own in marks if any(own) and not all(own)]
    if len(mixed) + sum(shadows) <= _BILINGUAL_SHARE * len(chinese):
        return [cue._replace(text="\n".join(own)) for cue, own in zip(cues, lines, strict=True)]
    usual = 0 if 2 * sum(own[0] for own in mixed) >= len(mixed) else -1
    kept = []
    for cue, own, flags, is_shadow in zip(cues, lines, marks, shadows, strict=True):
        if mixed and len(own) == 2 and flags[0] == flags[1] and _both_languages(own, flags):
            own = [own[usual]]
        elif any(flags):
            own = [line for line, flag in zip(own, flags, strict=True) if flag]
        if not is_shadow:
            kept.append(cue._replace(text="\n".join(own)))
    return kept


def translated_stops(cues: Sequence[Cue]) -> dict[float, bool]:
    """Say, by the time at which a cue ends, whether its translation ends a sentence there.

    Chinese subtitles often have no stops where the English beside them has.
    """
    lines = [(cue.end, line) for cue in cues for line in _lines(cue)]
    stops = {
        round(end, 3): bool(_STOP.search(line))
        for end, line in lines
        if _ALPHABETIC.search(line) and not _HAN.search(line)
    }
    return stops if sum(stops.values()) > _STOPPED_SHARE * len(cues) else {}


def _lines(cue: Cue) -> list[str]:
    """A line that is shown in both scripts, or is the same in both languages, counts once."""
    lines = cue.text.split("\n")
    if len(lines) == 1 and (both := _ON_ONE_LINE.fullmatch(cue.text)):
        lines = list(both.groups())
    first: dict[str, str] = {}
    for line in filter(None, map(str.strip, lines)):
        first.setdefault(fold(line), line)
    return list(first.values()) or [""]


def _both_languages(lines: list[str], flags: list[bool]) -> bool:
    """Two lines with no Chinese are a name and its translation, and so are 了解 over 了解です."""
    return not flags[0] or any(map(_KANA_OR_HANGUL.search, lines))
