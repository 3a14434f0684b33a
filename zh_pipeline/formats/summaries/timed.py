"""Tell subtitles and recordings from documents, and read subtitles as a source."""

from zh_pipeline.formats.files import File, source_name, suffix_of
from zh_pipeline.formats.summaries.inputs import Source, source_of_speech
from zh_pipeline.formats.transcripts.reader import TRANSCRIPT_FORMATS, read_sentences

AUDIO_SUFFIXES = (
    "wav w64 flac mp3 m4a m4b aac ac3 amr ogg oga opus wma aif aiff caf mka weba".split()
)
VIDEO_SUFFIXES = "mp4 m4v mov mkv webm avi wmv flv mpg mpeg ts mts m2ts 3gp ogv".split()
# In a folder, .json and .ts are seldom a transcript and a video.
FOLDER_SUFFIXES = {*AUDIO_SUFFIXES, *VIDEO_SUFFIXES} - {"ts", "mts"}


def timed_kind(file: File, given: str | None = None) -> str | None:
    """Give `audio`, `subtitles` or one of `TRANSCRIPT_FORMATS`, or None for anything else.

    The kind that is given counts, or else the suffix.
    """
    kind = (given or suffix_of(file)).lower()
    if kind in (*AUDIO_SUFFIXES, *VIDEO_SUFFIXES, "audio", "video"):
        return "audio"
    return kind if kind in (*TRANSCRIPT_FORMATS, "subtitles") else None


def read_timed(file: File, kind: str | None = None, encoding: str | None = None) -> Source:
    """Read subtitles or a recogniser's JSON."""
    return source_of_speech(source_name(file), read_sentences(file, encoding, kind))
