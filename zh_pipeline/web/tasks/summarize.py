"""`/api/summarize`."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reader import read_documents
from zh_pipeline.formats.summaries.inputs import Source, source_of_row
from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.formats.summaries.summarizing import Summarizing
from zh_pipeline.formats.summaries.timed import read_timed, timed_kind
from zh_pipeline.formats.summaries.writers import WRITERS
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.methods import METHODS
from zh_pipeline.salience.passages import unwrapped
from zh_pipeline.salience.sections import MAX_SECTIONS
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.speech.transcript import clock
from zh_pipeline.web import limits, schemas
from zh_pipeline.web.task import Job, Options, Task
from zh_pipeline.web.view import View

_SENTENCES_SHOWN = 5000


class SummarizeOptions(Options):
    """The options of `zh-pipeline summarize`."""

    format: Literal["json", "view", "text", "jsonl", "html", "srt"] = "json"
    ratio: float | None = None
    chars: int | None = None
    sentences: int | None = None
    query: str | None = Field(None, max_length=1000)
    keywords: int | None = Field(None, ge=0)
    sections: Annotated[int, Field(ge=1, le=MAX_SECTIONS)] | Literal["auto"] | None = None
    together: bool = False
    # Not any registered function, as on the command line: a request must not choose what runs.
    method: Literal[*METHODS] | None = None  # type: ignore[valid-type]


def summarize(job: Job[SummarizeOptions]) -> Iterable[str]:
    """Pick the sentences that carry a document."""
    options, usual = job.options, job.models.summarizer
    budget = Budget(options.ratio, options.chars, options.sentences)
    summarizer = Summarizer(
        METHODS[options.method] if options.method else usual.ranker,
        usual.budget if budget == Budget() else budget,
        options.query or usual.query,
    )
    summarizing = Summarizing(
        summarizer, job.models.blank_document, options.keywords, options.sections, warn=job.warn
    )
    sources = _sources(job)
    groups = [sources] if options.together and sources else [[source] for source in sources]
    results = map(summarizing, groups)
    return _view(results) if job.format == "view" else WRITERS[job.format](results, len(groups) > 1)


def _sources(job: Job[SummarizeOptions]) -> list[Source]:
    file, reading = job.file, job.reading
    kind = timed_kind(file, reading.kind)
    if kind == "audio":
        raise InputError(f"{file.name}: give a recording to `zh-pipeline summarize` instead")
    if kind:
        sources = [read_timed(file, kind, reading.encoding)]
    else:
        sources = list(map(source_of_row, limits.within_limits(read_documents(file, reading))))
    sentences = [sentence for source in sources for sentence in source.sentences]
    limits.check(sum(map(len, sentences)), limits.CHARACTERS, "characters")
    limits.check(len(sentences), limits.SENTENCES, "sentences")
    return sources


def _view(results: Iterable[Result]) -> list[str]:
    view = View(_SENTENCES_SHOWN)
    for result in view.documents(results):
        chosen = set(result.summary.chosen)
        items: list[dict[str, Any]] = []
        for number, (source, index) in enumerate(view.take(result.sentences())):
            text = source.sentences[index]
            item: dict[str, Any] = {"text": unwrapped(text), "gap": text[len(text.rstrip()) :]}
            salience = round(result.summary.salience[number], 2)
            items.append(item | {"salience": salience, "selected": number in chosen})
        view.add(
            result.title,
            "".join(item["text"] for item in items),
            items,
            outline=_outline(result),
            keywords=result.keywords,
            is_timed=bool(result.sources[0].transcript),
        )
    return view.dump()


def _outline(result: Result) -> list[dict[str, Any]]:
    return [
        {
            "heading": heading,
            "lines": [[line.cue and clock(line.cue.start), line.text] for line in lines],
        }
        for heading, lines in result.outline()
    ]


TASK = Task("summarize", summarize, SummarizeOptions, schemas.TextOrSentences, schemas.Summarized)
