"""Undo the repeats of rolling captions, where each cue shows the end of the one before."""

from collections.abc import Sequence
from itertools import pairwise

from zh_pipeline.speech.transcript import Cue

_LEAST_OVERLAP = 4  # characters; less may be chance, unless it is a whole line
_LONGEST_OVERLAP = 500
_LONGEST_GAP = 1.0
_ROLLING_SHARE = 0.3


def without_repeats(cues: Sequence[Cue]) -> list[Cue]:
    """Keep what is new in each cue. Where captions do not roll, only exact copies go."""
    shown = list(cues[:1])
    for cue in cues[1:]:
        last = shown[-1]
        if (cue.text, cue.speaker) == (last.text, last.speaker) and cue.start <= last.end:
            shown[-1] = last._replace(end=max(cue.end, last.end))
        else:
            shown.append(cue)
    overlaps = [_overlap(before, cue) for before, cue in pairwise(shown)]
    if sum(map(bool, overlaps)) <= max(_ROLLING_SHARE * len(overlaps), 1):
        return shown
    news = (cue.text[size:].strip() for cue, size in zip(shown, [0, *overlaps], strict=True))
    return [cue._replace(text=new) for cue, new in zip(shown, news, strict=True) if new]


def _overlap(before: Cue, cue: Cue) -> int:
    """Count the characters that end one cue and open the next."""
    if cue.speaker != before.speaker or cue.start > before.end + _LONGEST_GAP:
        return 0
    for size in range(min(len(before.text), len(cue.text), _LONGEST_OVERLAP), 0, -1):
        if before.text.endswith(cue.text[:size]):
            is_line = f"\n{before.text}"[-size - 1] == "\n"
            return size if size >= _LEAST_OVERLAP or is_line else 0
    return 0
