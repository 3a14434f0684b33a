"""Subtitles and recordings as inputs of `summarize`, with progress while sound is worked on."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np

from zh_pipeline.cli.messages import report
from zh_pipeline.cli.progress import Progress
from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import is_stdin, source_name
from zh_pipeline.formats.output import open_output
from zh_pipeline.formats.summaries.inputs import Source, source_of_speech
from zh_pipeline.formats.transcripts.reader import read_cues
from zh_pipeline.formats.transcripts.writers import transcript_writer
from zh_pipeline.speech import prosody
from zh_pipeline.speech.audio import Recording
from zh_pipeline.speech.recognizer import Recognizer
from zh_pipeline.speech.scripts import in_script
from zh_pipeline.speech.sentences import sentences_of
from zh_pipeline.speech.transcript import Cue

_SIZE_OF_A_RECORDING = 60_000  # characters: enough to have a worker to itself


class Timed(NamedTuple):
    """Cues, a recording, or both. `stamp` shows a resumed run that the recording has changed."""

    id: str
    place: str
    size: int
    cues: list[Cue] | None
    audio: Path | None
    stamp: tuple[int, int] | None = None


def read_timed_record(path: Path, kind: str, encoding: str | None, audio: Path | None) -> Timed:
    """Read subtitles, or take note of a recording."""
    name = source_name(path)
    if kind != "audio":
        cues = read_cues(path, encoding, kind)
        return Timed(name, name, sum(len(cue.text) for cue in cues), cues, audio)
    if is_stdin(path):
        raise InputError("a recording cannot be read from stdin: name its file")
    stamp = path.stat().st_size, path.stat().st_mtime_ns
    return Timed(name, name, _SIZE_OF_A_RECORDING, None, path.absolute(), stamp)


class Listener:
    """Turns `Timed` records into sources."""

    def __init__(self, whisper: str, script: str | None, save_as: Path | None, quiet: bool) -> None:
        self._recognizer = Recognizer(whisper) if quiet else Recognizer(whisper, report)
        self._script, self._save_as, self._quiet = script, save_as, quiet

    def source(self, record: Timed) -> Source:
        """Recognise the speech unless there are cues, and save the transcript if that is wanted."""
        name = record.id if record.cues is None else None
        recording = Recording(record.audio, name) if record.audio else None
        with ExitStack() as stack:
            # Opened first, so that an hour's work is not lost to a folder that does not exist.
            saved = self._save_as and stack.enter_context(open_output(self._save_as))
            if record.cues is None and recording:
                cues = in_script(self._recognise(recording), self._script or "traditional")
                sentences = sentences_of(cues)
            else:
                cues = sentences = sentences_of(in_script(record.cues or [], self._script))
                if recording:
                    recording.check_covers(sentences, record.id)
            if saved and self._save_as:
                saved.writelines(transcript_writer(self._save_as)(cues))
        return source_of_speech(record.id, sentences, record.audio)

    def _recognise(self, recording: Recording) -> list[Cue]:
        cues = []
        with _Clock("seconds transcribed", round(recording.duration), self._quiet) as clock:
            for cue in self._recognizer(recording):
                cues.append(cue)
                clock.reach(cue.end)
        return cues

    def measure(self, recording: Recording, sentences: Sequence[Cue]) -> np.ndarray:
        """Measure prosody."""
        with _Clock("seconds measured", round(recording.duration), self._quiet) as clock:
            return prosody.measure(recording, sentences, clock.reach)


class _Clock(Progress):
    """Progress through a recording."""

    _reached = 0

    def __enter__(self) -> "_Clock":
        return self

    def reach(self, seconds: float) -> None:
        self.advance(int(seconds) - self._reached)
        self._reached = int(seconds)
