"""What the tasks on a text and its translation share."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.alignment.languages import Language, find_language
from zh_pipeline.formats.bitext.documents import DocumentPair, read_bitext
from zh_pipeline.formats.bitext.rows import Aligned
from zh_pipeline.formats.bitext.stream import align_pairs, as_documents
from zh_pipeline.web.limits import within_limits
from zh_pipeline.web.task import Job, Options


class PairOptions(Options):
    """Of any task with a translation."""

    language: Literal["en", "vi"] | None = Field(None, description="By default it is found.")

    @property
    def other_language(self) -> Language | None:
        """The language that was chosen."""
        return find_language(self.language) if self.language else None


class AligningOptions(PairOptions):
    """Of the tasks that align."""

    unit: Literal["sentence", "paragraph", "clause"] | None = None
    source_language: Literal["zh", "en", "vi"] = Field("zh", description="For TMX and TBX.")


def read_pairs(job: Job[Any]) -> list[DocumentPair]:
    """Read two files, or one that holds both languages."""
    language = job.options.other_language
    return within_limits(
        read_bitext(job.file, job.other, job.reading, job.other_encoding, language)
    )


def aligned_documents(job: Job[Any], aligner: Aligner) -> Iterator[Aligned]:
    """Align the request's texts. A `unit` asks for even an aligned file to be aligned anew."""
    pairs = read_pairs(job)
    given = map(as_documents, pairs) if job.options.unit else pairs
    return align_pairs(aligner, given, job.warn, is_only_pair=job.other is not None)
