"""Read the sound of an audio or video file, a little at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require
from zh_pipeline.speech.transcript import MAX_SECONDS, Cue, clock
from zh_pipeline.speech.truncation import lacks_its_end

RATE = 16_000
# FFmpeg would also follow a playlist, whatever its suffix, to other files and to the network.
_CONTAINERS = "wav,w64,aiff,caf,flac,mp3,aac,ac3,amr,ogg,mov,matroska,avi,asf,flv,mpeg,mpegts"
_LENGTH_IS_A_GUESS = ("mp3", "aac", "ac3", "amr")  # FFmpeg may work it out from the bit rate
_SLACK_SECONDS = 2.0
_LEAST_GAP_SECONDS = 0.1
_MOST_BAD_PACKETS = 20  # about half a second; joined MP3 files and stray tags leave a few


class Recording:
    """A file's main sound track. Opening it checks that it is whole, and decodes nothing."""

    def __init__(self, path: str | Path, name: str | None = None) -> None:
        self.path, self.name = Path(path), name or str(path)
        with self._open() as (container, stream):
            self.rate: int = stream.codec_context.sample_rate
            self.channels: int = stream.codec_context.channels
            self.duration = self._measure(container, stream)

    def check_covers(self, cues: Iterable[Cue], name: object) -> None:
        """Refuse a transcript that goes on after the sound has ended."""
        last = max(cues, key=lambda cue: cue.start, default=None)
        # A last subtitle may linger on the screen, but must start within the sound.
        if last and (last.start >= self.duration or last.end > self.duration + 5 * _SLACK_SECONDS):
            raise InputError(
                f"{name}: the transcript runs to {clock(last.end)}, but {self.name} ends at "
                f"{clock(self.duration)}; are they of the same recording?"
            )

    def samples(self, rate: int = RATE, layout: str = "mono") -> Iterator[np.ndarray]:
        """Yield arrays of (channels, samples). Gaps become silence, so times are a player's."""
        av, given = require("av", "speech"), 0
        with self._open() as (container, stream):
            origin, resampler, kind = _origin(container), None, None
            for frame in self._frames(container, stream):
                late = 0 if frame.time is None else round((frame.time - origin) * rate) - given
                if kind != (kind := (frame.format.name, frame.layout.name, frame.rate)):
                    resampler = av.AudioResampler("s16p", layout, rate)  # broadcasts change midway
                if late > _LEAST_GAP_SECONDS * rate:
                    channels = av.AudioLayout(layout).nb_channels
                    for done in range(0, late, rate):
                        yield np.zeros((channels, min(rate, late - done)), np.int16)
                    given += late
                for converted in resampler.resample(frame):  # type: ignore[union-attr]
                    given += converted.samples
                    yield converted.to_ndarray()
            yield from (rest.to_ndarray() for rest in resampler.resample(None)) if resampler else ()

    def blocks(self, seconds: float) -> Iterator[tuple[float, np.ndarray]]:
        """Yield the start and the mono samples of pieces up to that long, cut where it is quiet."""
        size, start, length, held = int(seconds * RATE), 0, 0, []
        for samples in self.samples():
            held.append(samples[0])
            length += samples.shape[1]
            while length > size + RATE:
                sound = np.concatenate(held)
                cut = _quiet_point(sound[:size])
                yield start / RATE, sound[:cut] / np.float32(32768)
                start, length, held = start + cut, length - cut, [sound[cut:]]
        if length:
            yield start / RATE, np.concatenate(held) / np.float32(32768)

    def _frames(self, container: Any, stream: Any) -> Iterator[Any]:
        bad_data, bad = require("av", "speech").InvalidDataError, 0
        for packet in container.demux(stream):
            try:
                yield from packet.decode()
            except bad_data as error:
                if (bad := bad + 1) > _MOST_BAD_PACKETS:
                    time = max(float((packet.pts or 0) * packet.time_base) - _origin(container), 0)
                    raise InputError(
                        f"{self.name}: the sound is damaged at {clock(time)}"
                    ) from error

    @contextmanager
    def _open(self) -> Iterator[tuple[Any, Any]]:
        av = require("av", "speech")
        if not self.path.is_file():
            raise InputError(f"{self.name}: no such file")
        try:
            options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "file"}
            with av.open(f"file:{self.path}", container_options=options) as container:
                stream = container.streams.best("audio")
                if stream is None or stream.codec_context is None:
                    raise InputError(f"{self.name}: this file has no sound track")
                yield container, stream
        except av.FFmpegError as error:
            raise InputError(
                f"{self.name}: not audio or video, or damaged or truncated ({error.strerror})"
            ) from error

    def _measure(self, container: Any, stream: Any) -> float:
        """Find where the sound ends, and compare the file's end with the length that it states."""
        origin, sound_end, file_end = _origin(container), 0.0, 0.0
        for packet in container.demux():
            if packet.size and packet.pts is not None:
                end = float((packet.pts + (packet.duration or 0)) * packet.time_base) - origin
                file_end = max(file_end, end)
                if packet.stream.index == stream.index:
                    sound_end = max(sound_end, end)
        stated = 0 if container.format.name in _LENGTH_IS_A_GUESS else container.duration or 0
        if lacks_its_end(self.path) or file_end < stated / 1e6 - max(origin, 0) - _SLACK_SECONDS:
            raise InputError(
                f"{self.name}: the file is truncated; it breaks off at {clock(file_end)}"
            )
        if sound_end > MAX_SECONDS:
            raise InputError(f"{self.name}: longer than {MAX_SECONDS // 3600} hours")
        return sound_end


def _origin(container: Any) -> float:
    return (container.start_time or 0) / 1e6


def _quiet_point(sound: np.ndarray) -> int:
    """Give the middle of the quietest quarter of a second in the last tenth of the sound."""
    window = min(RATE // 4, len(sound) // 10)
    count = len(sound) // 10 // window
    levels = np.abs(sound[-count * window :].astype(np.int32)).reshape(count, window).sum(axis=1)
    return len(sound) - (count - int(levels.argmin())) * window + window // 2
