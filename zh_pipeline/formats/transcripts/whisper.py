"""The JSON of Whisper, and of WhisperX, whisper.cpp and the transformers pipeline."""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.speech.transcript import Cue

_LISTS = ("segments", "transcription", "chunks")
_LAST_CHUNK_SECONDS = 5.0  # transformers leaves the last end open if the sound stops mid-word


def parse_whisper(text: str, name: str) -> Iterator[Cue]:
    """Yield the segments."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}:{error.lineno}: not valid JSON ({error.msg}); "
            "if each line is an object, pass --input-format jsonl"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name}: the JSON is too deep, or a number too long") from error
    if isinstance(content, dict):
        content = next((content[key] for key in _LISTS if key in content), None)
    if not isinstance(content, list):
        raise InputError(
            f'{name}: not a Whisper transcript: it has no list of "segments"; '
            "for rows of text, pass --input-format jsonl"
        )
    for number, segment in enumerate(content, 1):
        try:
            yield _cue(segment)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
            raise InputError(
                f'{name}: segment {number} needs "text", and "start" and a later "end" in seconds'
            ) from error


def _cue(segment: Any) -> Cue:
    if "offsets" in segment:
        start, end = (segment["offsets"][key] / 1000 for key in ("from", "to"))
    elif "timestamp" in segment:
        start, end = segment["timestamp"]
        end = start + _LAST_CHUNK_SECONDS if end is None else end
    else:
        start, end = segment["start"], segment["end"]
    if not 0 <= float(start) <= float(end) < math.inf:
        raise ValueError
    speaker = None if segment.get("speaker") in (None, "") else str(segment["speaker"])
    f"{segment['text']}{speaker}".encode()  # refuses half of a surrogate pair
    return Cue(segment["text"].strip(), float(start), float(end), speaker)


def write_whisper(cues: Iterable[Cue]) -> Iterator[str]:
    """Yield a transcript in Whisper's layout."""
    segments = [
        {"id": number} | {key: value for key, value in cue._asdict().items() if value is not None}
        for number, cue in enumerate(cues)
    ]
    text = "".join(f"{segment['text']}\n" for segment in segments)
    yield json.dumps({"text": text, "segments": segments}, ensure_ascii=False, indent=1) + "\n"
