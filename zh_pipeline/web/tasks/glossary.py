"""`/api/glossary`."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from zh_pipeline.formats.bitext.stream import glossary_entries
from zh_pipeline.formats.bitext.writers import write_entries
from zh_pipeline.web import schemas
from zh_pipeline.web.task import Job, Task
from zh_pipeline.web.tasks.bitext import AligningOptions, aligned_documents


class GlossaryOptions(AligningOptions):
    """The options of `zh-pipeline glossary`."""

    format: Literal["json", "tbx", "xlsx", "tsv", "jsonl", "table"] = "json"
    method: Literal["terms", "association", "competitive", "k-vec", "dk-vec"] = "terms"
    min_count: int = Field(2, ge=2)
    top: int | None = Field(None, ge=1)


def glossary(job: Job[GlossaryOptions]) -> Iterable[str | bytes]:
    """List the terms and names of a text with their translations."""
    options = job.options
    aligner = job.models.aligner(unit=options.unit, language=options.language)
    documents = aligned_documents(job, aligner)
    found = glossary_entries(
        aligner, documents, job.warn, options.method, options.min_count, options.top
    )
    return write_entries(found, job.format, options.source_language == "zh")


TASK = Task(
    "glossary",
    glossary,
    GlossaryOptions,
    schemas.Pair,
    schemas.Term,
    takes_two_files=True,
    has_row_for_row=False,
)
