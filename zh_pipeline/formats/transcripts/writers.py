"""The formats in which a transcript is saved, by suffix."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import suffix_of
from zh_pipeline.formats.transcripts.subrip import write_subrip, write_webvtt
from zh_pipeline.formats.transcripts.whisper import write_whisper
from zh_pipeline.speech.transcript import Cue

Writer = Callable[[Iterable[Cue]], Iterator[str]]


def _write_plain(cues: Iterable[Cue]) -> Iterator[str]:
    return (f"{cue.speaker}：{cue.text}\n" if cue.speaker else f"{cue.text}\n" for cue in cues)


_WRITERS: dict[str, Writer] = {
    "srt": write_subrip,
    "vtt": write_webvtt,
    "json": write_whisper,
    "txt": _write_plain,
}


def transcript_writer(path: Path) -> Writer:
    """Give the writer that a file's suffix names."""
    if suffix_of(path) not in _WRITERS:
        raise InputError(f"{path}: name a transcript .{', .'.join(_WRITERS)}")
    return _WRITERS[suffix_of(path)]
