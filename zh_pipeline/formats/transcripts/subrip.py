"""SubRip and WebVTT, which share their layout.

pysubs2 takes WebVTT's notes and cue names for speech, and a damaged time for text, so it is used
for ASS alone.
"""

import html
import re
from collections.abc import Iterable, Iterator

from zh_pipeline.errors import InputError
from zh_pipeline.speech.transcript import Cue

_TIME = r"(?:(\d{1,4})[:：])?(\d{1,2})[:：](\d{1,2})(?:[,.，:](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-{{1,3}}>\s*{_TIME}(?:\s[ -~]*)?\s*")
_LIKE_TIMING = re.compile(r"\s*(?:-?\d+[:：]\S*\s*-+>|\d\d:\d\d:\d\d[,.]\d{0,3}[ -]*$)")
_WEBVTT_ASIDE = re.compile(r"(?<=\n\n)(?:NOTE|STYLE|REGION)(?:[ \t].*)?$(?:\n(?!.*-->).+)*", re.M)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(
    r"<rt\b[^<>]*>[^<>]*|</?(?:[biusvc]|font|span|lang|ruby|rt|em|strong)(?:[.\s][^<>]*)?>"
    r"|<[\d:.]{5,}>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br\s*/?>|\\N")
_ENTITY = re.compile(r"&#?\w{1,8};")
_OPENS_MARKUP = re.compile(r"<(?=[/\w])|\{(?=\\)|(?<=-)>|&(?=#?\w+;)")


def parse_subrip(text: str, name: str) -> Iterator[Cue]:
    """Yield the cues without their markup, one for each voice. Lines stay lines."""
    if is_webvtt := text.lstrip().upper().startswith("WEBVTT"):
        text = _WEBVTT_ASIDE.sub(lambda aside: "\n" * aside[0].count("\n"), text)
    lines, timings = text.replace("\ufeff", "").split("\n"), []
    for number, line in enumerate(lines):
        if timing := _TIMING.fullmatch(line):
            timings.append((number, _seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:])))
        elif _LIKE_TIMING.match(line):
            raise InputError(f"{name}:{number + 1}: a damaged time: {line.strip()[:60]}")
    if not timings:
        if text.strip() and not is_webvtt:
            raise InputError(f"{name}: no subtitle times here; for plain text, --input-format text")
        return
    is_numbered = "".join(lines[: timings[0][0]]).rstrip()[-1:].isdecimal() and not is_webvtt
    following = [number for number, _, _ in timings[1:]]
    for (number, start, end), after in zip(timings, [*following, None], strict=True):
        if end < start:
            raise InputError(f"{name}:{number + 1}: this cue ends before it starts")
        body = lines[number + 1 : after]
        if after and is_webvtt and len(body) > 1 and not body[-2].strip():
            body.pop()  # the next cue's name
        said = "\n".join(body).strip()
        if after and is_numbered and said.rpartition("\n")[2].strip().isdecimal():
            said = said.rpartition("\n")[0]
        yield from _voices(said, start, end)


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return float(f"{(int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)}.{fraction or 0}")


def _voices(body: str, start: float, end: float) -> Iterator[Cue]:
    parts = _VOICE.split(body)
    for voice, said in zip(["", *parts[1::2]], parts[::2], strict=True):
        if plain := _plain(said):
            yield Cue(plain, start, end, _plain(voice) or None)


def _plain(text: str) -> str:
    bare = _MARKUP.sub("", _LINE_BREAK.sub("\n", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), bare).strip()


def write_subrip(cues: Iterable[Cue]) -> Iterator[str]:
    """Yield SubRip. It cannot escape, so what a player would take for markup is made full-width."""
    for number, cue in enumerate(cues, 1):
        line = " ".join((f"[{cue.speaker}] {cue.text}" if cue.speaker else cue.text).split())
        safe = _OPENS_MARKUP.sub(lambda mark: chr(ord(mark[0]) + 0xFEE0), line)
        yield f"{number}\n{_stamp(cue.start)} --> {_stamp(cue.end)}\n{safe}\n\n"


def write_webvtt(cues: Iterable[Cue]) -> Iterator[str]:
    """Yield WebVTT."""
    yield "WEBVTT\n\n"
    for cue in cues:
        speaker, text = (
            html.escape(" ".join(t.split()), False) for t in (cue.speaker or "", cue.text)
        )
        voice = f"<v {speaker}>" if speaker else ""
        yield f"{_stamp(cue.start, '.')} --> {_stamp(cue.end, '.')}\n{voice}{text}\n\n"


def _stamp(seconds: float, point: str = ",") -> str:
    whole, fraction = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{fraction:03}"
