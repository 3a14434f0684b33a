"""Summaries as plain text, a sentence a line, with its times if it has any."""

from collections.abc import Iterable, Iterator

from zh_pipeline.formats.summaries.results import Line, Result
from zh_pipeline.formats.table import printable
from zh_pipeline.speech.transcript import clock


def write_text(results: Iterable[Result], titled: bool) -> Iterator[str]:
    """Yield each summary, under its document's id if `titled`."""
    for number, result in enumerate(results):
        if titled:
            yield "\n" * (number > 0) + f"# {printable(result.title)}\n"
        for place, (heading, lines) in enumerate(result.outline()):
            if heading:
                yield "\n" * (place > 0) + f"## {printable(heading)}\n"
            yield from (f"{printable(_shown(line, result))}\n" for line in lines)
        if result.keywords:
            yield (
                "\n" * bool(result.sections)
                + f"Keywords: {printable('、'.join(result.keywords))}\n"
            )


def _shown(line: Line, result: Result) -> str:
    if line.cue is None:
        return line.text
    name = f"{line.source.id} " * (len(result.sources) > 1)
    speaker = f"{line.cue.speaker}：" if line.cue.speaker else ""
    return f"[{name}{clock(line.cue.start)}–{clock(line.cue.end)}] {speaker}{line.text}"
