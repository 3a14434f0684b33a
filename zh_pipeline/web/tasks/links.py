"""`/api/links`."""

from collections.abc import Iterable
from typing import Literal

from zh_pipeline.formats.bitext.links import WRITERS
from zh_pipeline.formats.bitext.sentence_pairs import read_sentence_pairs
from zh_pipeline.formats.bitext.stream import link_pairs
from zh_pipeline.web import schemas
from zh_pipeline.web.limits import within_limits
from zh_pipeline.web.task import Job, Task
from zh_pipeline.web.tasks.bitext import PairOptions


class LinksOptions(PairOptions):
    """The options of `zh-pipeline links`."""

    format: Literal["json", "pharaoh", "jsonl", "html"] = "json"


def links(job: Job[LinksOptions]) -> Iterable[str]:
    """Link the words of a sentence pair."""
    pairs = within_limits(read_sentence_pairs(job.file, job.reading, job.options.other_language))
    aligner = job.models.aligner(language=job.options.language)
    return WRITERS[job.format](link_pairs(aligner, pairs, job.warn))


TASK = Task("links", links, LinksOptions, schemas.Pair, schemas.Linked)
