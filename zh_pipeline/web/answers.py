"""Run a job, and put its output and its warnings into a response."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from fastapi import Response

from zh_pipeline.formats.output import encoded
from zh_pipeline.web.task import Job, Task

_MOST_WARNINGS, _LONGEST_WARNING = 5, 200  # clients refuse long headers
_SUFFIXES = {"table": "txt", "text": "txt", "pharaoh": "txt", "moses": "txt"}
_MEDIA_TYPES = {
    "json": "application/json",
    "view": "application/json",
    "jsonl": "application/jsonl",
    "html": "text/html",
    "svg": "image/svg+xml",
    "tsv": "text/tab-separated-values",
    "tmx": "application/xml",
    "tbx": "application/xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def answer(task: Task, job: Job[Any], is_one_row: bool) -> Response:
    """Give what the command would write. `json` is its JSONL as one object, or as an array."""
    warnings: list[str] = []
    output = task.run(replace(job, reading=replace(job.reading, warn=warnings.append)))
    name, headers = job.options.format, {}
    parts = _as_array(encoded(output)) if name == "json" and not is_one_row else encoded(output)
    content = io.BytesIO()  # `join` would hold a large result twice
    content.writelines(parts)
    if name not in ("json", "view"):
        file_name = f"{task.name}.{_SUFFIXES.get(name, name)}"
        headers["Content-Disposition"] = f'attachment; filename="{file_name}"'
    if warnings:
        headers["X-Warnings"] = json.dumps(_shortened(warnings))
    media_type = _MEDIA_TYPES.get(name, "text/plain")
    return Response(content.getvalue(), headers=headers, media_type=media_type)


def _as_array(jsonl: Iterable[bytes]) -> Iterator[bytes]:
    """A writer may yield a row in parts, but never runs two rows together."""
    yield b"["
    has_ended_row = False
    for part in jsonl:
        yield b"," + part if has_ended_row else part
        has_ended_row = part.endswith(b"\n")
    yield b"]\n"


def _shortened(warnings: list[str]) -> list[str]:
    """Keep the end of each, since a long file name or id comes first."""
    kept = [warning[-_LONGEST_WARNING:] for warning in warnings[:_MOST_WARNINGS]]
    more = len(warnings) - len(kept)
    return [*kept, f"and {more:,} more"] if more else kept
