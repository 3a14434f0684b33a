"""Run a job, and put its output and its warnings into a response."""

import json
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
    content = b"".join(encoded(output))
    name, headers = job.options.format, {}
    if name == "json" and not is_one_row:
        content = b"[%b]\n" % b",\n".join(content.splitlines())
    if name not in ("json", "view"):
        file_name = f"{task.name}.{_SUFFIXES.get(name, name)}"
        headers["Content-Disposition"] = f'attachment; filename="{file_name}"'
    if warnings:
        headers["X-Warnings"] = json.dumps(_shortened(warnings))
    return Response(content, headers=headers, media_type=_MEDIA_TYPES.get(name, "text/plain"))


def _shortened(warnings: list[str]) -> list[str]:
    """Keep the end of each, since a long file name or id comes first."""
    kept = [warning[-_LONGEST_WARNING:] for warning in warnings[:_MOST_WARNINGS]]
    more = len(warnings) - len(kept)
    return [*kept, f"and {more:,} more"] if more else kept
