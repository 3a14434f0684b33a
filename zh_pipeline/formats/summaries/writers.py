"""The output formats of `summarize`, by name."""

from collections.abc import Callable, Iterable, Iterator

from zh_pipeline.formats.summaries.html import write_html
from zh_pipeline.formats.summaries.jsonl import write_jsonl
from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.formats.summaries.srt import write_srt
from zh_pipeline.formats.summaries.text import write_text

WRITERS: dict[str, Callable[[Iterable[Result], bool], Iterator[str]]] = {
    "text": write_text,
    "jsonl": write_jsonl,
    "html": write_html,
    "srt": write_srt,
}
