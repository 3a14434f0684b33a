"""A summary as subtitles, at the times of the recording."""

from collections.abc import Iterable, Iterator

from zh_pipeline.errors import InputError
from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.formats.transcripts.subrip import write_subrip


def write_srt(results: Iterable[Result], titled: bool) -> Iterator[str]:
    """Yield the chosen sentences of one transcript."""
    for number, result in enumerate(results):
        if number or len(result.sources) > 1 or not result.sources[0].transcript:
            raise InputError(f"{result.title}: srt is for one recording, or one file of subtitles")
        yield from write_subrip(result.chosen_cues())
