"""Turn a recording into timed text with Whisper."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.transcript import Cue
from zh_pipeline.speech.whisper_models import DEFAULT_MODEL, converted_model
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold

# Conditioning on earlier text lets one mistake repeat itself for minutes.
DECODING = {
    "language": "zh",
    "beam_size": 1,
    "vad_filter": True,
    "condition_on_previous_text": False,
}
_BLOCK_SECONDS = 600  # faster-whisper holds the spectrogram of all that it is given
# Subtitlers' credits from its training data, which Whisper writes over music and noise.
_INVENTED = re.compile(
    r"amara\.org|明镜与点点栏目|^\W*(?:中文)?字幕(?:志愿者|制作|by|提供)|yoyo telev"
)
_NARROW_MARK = re.compile(rf"(?<=[{HAN}])[,?!;:]|[,?!;:](?=[{HAN}])")


class Recognizer:
    """Whisper, from a hub name or a folder. The model loads when there is first sound to hear."""

    def __init__(
        self, model: str = DEFAULT_MODEL, notify: Callable[[str], None] = lambda message: None
    ) -> None:
        self.name, self._notify = model, notify

    @cached_property
    def model(self) -> Any:
        """The `faster_whisper.WhisperModel`, in 8 bits on the CPU."""
        whisper = require("faster_whisper", "speech")
        folder = converted_model(self.name, self._notify)
        try:
            model = whisper.WhisperModel(str(folder), device="cpu", compute_type="int8")
        except (RuntimeError, ValueError) as error:
            raise InputError(f"{self.name}: not a usable Whisper model: {error}") from error
        if "zh" not in model.supported_languages:
            raise InputError(f"{self.name}: this model knows only English")
        return model

    def __call__(self, recording: Recording) -> Iterator[Cue]:
        """Yield what is said as it is recognised, in whichever script Whisper writes."""
        require("ctranslate2", "speech").set_random_seed(0)  # it samples when greedy search fails
        for offset, samples in recording.blocks(_BLOCK_SECONDS):
            if not samples.any():
                continue
            length = len(samples) / RATE
            for segment in self.model.transcribe(samples, **DECODING)[0]:
                text = segment.text.replace("\ufffd", "").strip()
                if text and segment.start < length and not _INVENTED.search(fold(text)):
                    start, end = offset + segment.start, offset + min(segment.end, length)
                    yield Cue(_NARROW_MARK.sub(_widen, text), round(start, 3), round(end, 3))


def _widen(mark: re.Match[str]) -> str:
    return chr(ord(mark[0]) + 0xFEE0)
