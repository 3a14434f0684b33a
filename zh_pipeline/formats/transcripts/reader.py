"""Read subtitles or a recogniser's transcript, of whichever format."""

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, source_name, suffix_of
from zh_pipeline.formats.text import read_text
from zh_pipeline.formats.transcripts.subrip import parse_subrip
from zh_pipeline.formats.transcripts.substation import parse_substation
from zh_pipeline.formats.transcripts.whisper import parse_whisper
from zh_pipeline.speech.sentences import sentences_of
from zh_pipeline.speech.transcript import MAX_SECONDS, Cue

_PARSERS = {
    "srt": parse_subrip,
    "vtt": parse_subrip,
    "ass": parse_substation,
    "ssa": parse_substation,
    "json": parse_whisper,
}
TRANSCRIPT_FORMATS = tuple(_PARSERS)
MAX_CHARACTERS = 50_000_000  # ASS files embed fonts, and JSON lists every word


def read_cues(file: File, encoding: str | None = None, kind: str | None = None) -> list[Cue]:
    """Give the cues in order of time, without markup but with every line in every language.

    `kind` is one of `TRANSCRIPT_FORMATS`. Without it the suffix says, or else the content.
    """
    name, text = source_name(file), read_text(file, encoding, MAX_CHARACTERS)
    parse = _PARSERS.get(kind or "") or _PARSERS.get(suffix_of(file))
    if text.lstrip()[:13].lower() == "[script info]":  # often saved under another suffix
        parse = parse_substation
    elif parse is None:
        parse = parse_whisper if text.lstrip().startswith(("{", "[")) else parse_subrip
    cues = sorted(parse(text, name), key=lambda cue: cue.start)
    if any(cue.end > MAX_SECONDS for cue in cues):
        raise InputError(
            f"{name}: it runs past {MAX_SECONDS // 3600} hours; are its times seconds?"
        )
    return cues


def read_sentences(file: File, encoding: str | None = None, kind: str | None = None) -> list[Cue]:
    """Give what is said, as sentences with their times and speakers."""
    return sentences_of(read_cues(file, encoding, kind))
