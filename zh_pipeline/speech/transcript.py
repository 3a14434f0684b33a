"""Text with its times and speakers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

MAX_SECONDS = 100 * 3600  # SubRip has two digits for the hour


class Cue(NamedTuple):
    """Something said, from `start` to `end` seconds: a subtitle, a segment or a sentence."""

    text: str
    start: float
    end: float
    speaker: str | None = None


class Transcript(NamedTuple):
    """The sentences of a recording, and the file that holds its sound if there is one."""

    sentences: Sequence[Cue]
    audio: Path | None = None


def clock(seconds: float) -> str:
    """Write a time as a player shows it: 04:05, or 1:04:05."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:" * (hours > 0) + f"{minute:02}:{second:02}"
