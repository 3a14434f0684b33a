"""The work behind `summarize`, in a form that a corpus run can hand to other processes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from zh_pipeline.cli.listening import Listener, Timed, read_timed_record
from zh_pipeline.cli.messages import warn
from zh_pipeline.cli.models import load_model
from zh_pipeline.formats.documents.reader import read_documents
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import source_name
from zh_pipeline.formats.jsonl import Row
from zh_pipeline.formats.output import open_binary_output
from zh_pipeline.formats.summaries.digest import digest_format, write_digest
from zh_pipeline.formats.summaries.html import write_html
from zh_pipeline.formats.summaries.inputs import Source, source_of_row
from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.formats.summaries.summarizing import Summarizing
from zh_pipeline.formats.summaries.timed import timed_kind
from zh_pipeline.formats.summaries.writers import WRITERS
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.methods import ranker_named
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.salience.words import analyse
from zh_pipeline.speech.audio import Recording

Record = Row | Timed
Work = Callable[[Iterable[Record]], Iterable[Result]]


def read_records(paths: Sequence[Path], reading: Reading, audio: Path | None) -> Iterator[Record]:
    """Yield each document, row, transcript and recording."""
    for path in paths:
        if kind := timed_kind(path, reading.kind):
            with reading.record(source_name(path)):
                yield read_timed_record(path, kind, reading.encoding, audio)
        else:
            yield from read_documents(path, reading)


def start(
    *,
    model: str | None,
    background: Path | None,
    method: str | None,
    budget: dict[str, Any],
    query: str | None,
    keywords: int | None,
    sections: Any,
    prosody: bool,
    whisper: str,
    script: str | None,
    transcript: Path | None,
    quiet: bool,
    together: bool,
) -> Work:
    """Load what is needed. An option that is given replaces the model's own setting."""
    usual, blank = _load(model, background)
    summarizer = Summarizer(
        ranker_named(method) if method else usual.ranker,
        Budget(**budget) if any(budget.values()) else usual.budget,
        query or usual.query,
    )
    listener = Listener(whisper, script, transcript, quiet)
    summarizing = Summarizing(
        summarizer, blank, keywords, sections, prosody, warn, listener.measure
    )

    def source_of(record: Record) -> Source:
        return source_of_row(record) if isinstance(record, Row) else listener.source(record)

    if together:
        return lambda records: summarizing.together(map(source_of, records))
    return lambda records: (summarizing([source_of(record)]) for record in records)


def _load(model: str | None, background: Path | None) -> tuple[Summarizer, Document]:
    """Give the model's summarizer, and an empty document that has its store and analyser."""
    if model is None:
        return Summarizer(), Document([], store=Store(background))
    nlp = load_model(model, ["zh_salience"], ["zh_segmenter", "zh_parser"])
    component: Any = nlp.get_pipe("zh_salience")
    store = Store(background, component.store.own_parts())
    return component.summarizer, Document(
        [], store=store, analyser=partial(analyse, nlp=nlp, is_own=True)
    )


def with_digest(
    start: Callable[[], Work], records: Iterable[Record], digest: Path | None
) -> Iterator[Result]:
    """Yield the results. Given a `digest`, write the sound of the only one there."""
    if digest is None:
        yield from start()(records)
        return
    with suppress(_NothingChosen), open_binary_output(digest) as file:
        (result,) = start()(records)
        transcript = result.sources[0].transcript
        if not (transcript and transcript.audio and result.summary.chosen):
            warn(f"{digest}: not written, since there is nothing to put in it")
            raise _NothingChosen
        write_digest(Recording(transcript.audio), result.chosen_cues(), file, digest_format(digest))
    yield result


class _NothingChosen(Exception):
    """Leaves an output file as it was."""


def write(
    results: Iterable[Result], output_format: str, titled: bool, folder: str
) -> Iterator[str]:
    """Write results, for a file in `folder`."""
    if output_format == "html":
        return write_html(results, titled, Path(folder))
    return WRITERS[output_format](results, titled)
