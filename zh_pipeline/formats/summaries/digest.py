"""The chosen passages of a recording, cut out and joined."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require
from zh_pipeline.speech.audio import Recording
from zh_pipeline.speech.transcript import Cue

# The container and the codec for each suffix.
DIGEST_FORMATS = {
    "mp3": ("mp3", "libmp3lame"),
    "m4a": ("ipod", "aac"),
    "ogg": ("ogg", "libopus"),
    "opus": ("opus", "libopus"),
    "flac": ("flac", "flac"),
    "wav": ("wav", "pcm_s16le"),
}
MARGIN = 0.15  # seconds kept on each side, since subtitles' times are rough
PAUSE = 0.4  # seconds of silence between passages
_FADE = 0.02
_RATES = (8_000, 16_000, 24_000, 48_000)  # which every one of the codecs takes


def digest_format(path: Path) -> str:
    """Give the format that a file's suffix names."""
    if (suffix := path.suffix.lower().removeprefix(".")) not in DIGEST_FORMATS:
        raise InputError(f"{path}: name a digest .{', .'.join(DIGEST_FORMATS)}")
    return suffix


def write_digest(recording: Recording, cues: Iterable[Cue], file: BinaryIO, kind: str) -> None:
    """Write the sound of the cues. Memory does not grow with the recording."""
    av, (container, codec) = require("av", "speech"), DIGEST_FORMATS[kind]
    fitting = next((rate for rate in _RATES if rate >= recording.rate), _RATES[-1])
    rate = recording.rate if kind in ("wav", "flac") else fitting
    layout, written = "stereo" if recording.channels > 1 else "mono", 0
    try:
        with av.open(file, "w", container) as output:
            stream = output.add_stream(codec, rate, layout=layout)
            for samples in _cut(recording.samples(rate, layout), passages(cues), rate):
                frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "s16p", layout)
                frame.rate, frame.pts, written = rate, written, written + frame.samples
                output.mux(stream.encode(frame))
            output.mux(stream.encode(None))
    except av.FFmpegError as error:
        raise InputError(f"cannot write the digest as {kind}: {error.strerror}") from error


def passages(cues: Iterable[Cue]) -> list[tuple[float, float]]:
    """Give the times to keep. Cues that nearly touch are played as they were said."""
    kept: list[tuple[float, float]] = []
    for cue in sorted(cues, key=lambda cue: cue.start):
        start, end = max(cue.start - MARGIN, 0), cue.end + MARGIN
        if kept and start < kept[-1][1] + PAUSE:
            start, end = kept[-1][0], max(kept.pop()[1], end)
        kept.append((start, end))
    return kept


def _cut(
    pieces: Iterable[np.ndarray], times: list[tuple[float, float]], rate: int
) -> Iterator[np.ndarray]:
    wanted, position = [(round(start * rate), round(end * rate)) for start, end in times[::-1]], 0
    for piece in pieces:
        after = position + piece.shape[1]
        while wanted and wanted[-1][0] < after:
            start, end = wanted[-1]
            at = np.arange(max(start, position), min(end, after))
            gain = (np.minimum(at - start, end - at) / (_FADE * rate)).clip(max=1)
            if len(at):
                yield (piece[:, at - position] * gain).astype(np.int16)
            if end > after:
                break
            wanted.pop()
            if wanted:
                yield np.zeros((len(piece), round(PAUSE * rate)), np.int16)
        if not wanted:
            return
        position = after
