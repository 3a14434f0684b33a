"""`/api/align`."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from zh_pipeline.alignment.aligner import Aligner, Alignment
from zh_pipeline.alignment.bead_links import link_beads
from zh_pipeline.formats.bitext.rows import Aligned, bead_rows
from zh_pipeline.formats.bitext.writers import write_beads
from zh_pipeline.web import schemas
from zh_pipeline.web.task import Job, Task
from zh_pipeline.web.tasks.bitext import AligningOptions, aligned_documents
from zh_pipeline.web.view import View, relative

_BEADS_SHOWN = 500


class AlignOptions(AligningOptions):
    """The options of `zh-pipeline align`."""

    format: Literal["json", "view", "tmx", "xlsx", "tsv", "jsonl", "html", "table"] = "json"
    # Not joint-exact, which can keep every other request waiting for minutes.
    method: Literal["lexical", "joint", "gale-church"] | None = None
    min_confidence: float = Field(0, ge=0, le=1)


def align(job: Job[AlignOptions]) -> Iterable[str | bytes]:
    """Align a Chinese text with its English or Vietnamese translation."""
    options = job.options
    aligner = job.models.aligner(
        method=options.method, unit=options.unit, language=options.language
    )
    documents = (
        document._replace(alignment=document.alignment.without_doubts(options.min_confidence))
        for document in aligned_documents(job, aligner)
    )
    if job.format == "view":
        return _view(documents, aligner)
    zh_is_source = options.source_language == "zh"
    return write_beads(documents, job.format, zh_is_source, aligner.unit, job.warn)


def _view(documents: Iterable[Aligned], aligner: Aligner) -> list[str]:
    view = View(_BEADS_SHOWN)
    for document in view.documents(documents):
        rows = view.take(bead_rows([document]))
        items: list[dict[str, Any]] = [
            {"texts": row[:2], "confidence": row.confidence, "remark": row.remark, "links": []}
            for row in rows
        ]
        shown = Alignment.of_pairs([row[:2] for row in rows], document.alignment.language)
        for link in link_beads(aligner, shown):
            zh, other = shown.zh.spans[link.bead], shown.other.spans[link.bead]
            items[link.bead]["links"].append([relative(link[:2], zh), relative(link[2:4], other)])
        view.add(document.id, shown.zh.text, items, language=shown.language.code)
    return view.dump()


TASK = Task("align", align, AlignOptions, schemas.Pair, schemas.Aligned, takes_two_files=True)
