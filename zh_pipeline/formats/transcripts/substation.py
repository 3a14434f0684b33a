"""SubStation Alpha: ASS and SSA."""

import re
import warnings
from collections.abc import Iterator

from zh_pipeline.errors import InputError
from zh_pipeline.speech.transcript import Cue

_DRAWING = re.compile(r"\\p[1-9]")
_NOBODY = ("", "ntp", "default")  # what subtitle editors put in the name field


def parse_substation(text: str, name: str) -> Iterator[Cue]:
    """Yield the dialogue without its override tags. Comments and drawings are not speech."""
    import pysubs2

    if "[events]" not in text.lower() and text.strip():
        raise InputError(f"{name}: not ASS subtitles: it has no [Events] section")
    for number, line in enumerate(text.split("\n"), 1):
        if not line.lstrip().startswith("Dialogue:"):
            continue
        try:  # a line at a time, so that an error has its place and a bad style does no harm
            if line.count(",") < 9:
                raise ValueError("fewer than ten fields")
            with warnings.catch_warnings(action="ignore"):  # about margins
                (event,) = pysubs2.SSAFile.from_string(line, "ass")
        except ValueError as error:
            raise InputError(f"{name}:{number}: a damaged line of dialogue ({error})") from error
        if event.end < event.start:
            raise InputError(f"{name}:{number}: this cue ends before it starts")
        if not _DRAWING.search(event.text):
            speaker = None if event.name.strip().lower() in _NOBODY else event.name.strip()
            start, end = max(event.start, 0) / 1000, max(event.end, 0) / 1000
            yield Cue(event.plaintext.strip(), start, end, speaker)
