"""`zh-pipeline summarize`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zh_pipeline.cli import options
from zh_pipeline.cli.messages import warn
from zh_pipeline.cli.models import load_model
from zh_pipeline.cli.progress import track
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import is_stdout, open_output
from zh_pipeline.formats.text import STDIN

if TYPE_CHECKING:
    from zh_pipeline.formats.summaries.inputs import Source
    from zh_pipeline.formats.summaries.results import Result
    from zh_pipeline.salience.document import Document
    from zh_pipeline.salience.summary import Summarizer

FORMATS = ("text", "jsonl", "html")
INPUT_FORMATS = ("text", "jsonl")


def summarize(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help='Text, or JSONL rows of {"id", "text"} or {"id", "sentences"}; - is stdin.',
        ),
    ] = None,
    ratio: Annotated[
        float | None, typer.Option(metavar="SHARE", help="Keep this share of the text (0.1).")
    ] = None,
    chars: Annotated[
        int | None, typer.Option(metavar="N", help="Keep sentences until they reach N characters.")
    ] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", help="Keep N sentences.")] = None,
    query: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Prefer the sentences about this.")
    ] = None,
    together: Annotated[
        bool, typer.Option("--together", help="Write one summary of all the documents.")
    ] = False,
    keywords: Annotated[
        int, typer.Option(metavar="N", min=0, help="Add N keywords. This loads the parser.")
    ] = 0,
    method: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="default, lead, vsm, mmr, lsa, ulm, rm, bm25, tw-idf, mrw, svm, svm-cbow, "
            "svm-pv-dm; or cbow, skipgram, pv-dm or pv-dbow followed by -cosine, -mrw or -dlm.",
        ),
    ] = None,
    background: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Use the models that the background workflow built."),
    ] = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.format_option(FORMATS)] = None,
    input_format: Annotated[str | None, options.input_format_option(INPUT_FORMATS)] = None,
    encoding: options.Encoding = None,
    model: options.Model = None,
    quiet: options.Quiet = False,
) -> None:
    """Pick the sentences that carry each document."""
    from zh_pipeline.formats.summaries import html, jsonl, text
    from zh_pipeline.formats.summaries.inputs import read_sources
    from zh_pipeline.salience.budget import Budget
    from zh_pipeline.salience.methods import ranker_named

    writers = {"text": text.write_text, "jsonl": jsonl.write_jsonl, "html": html.write_html}
    write = writers[options.choose_format(output_format, output, FORMATS)]
    budget, ranker = Budget(ratio, chars, sentences), method and ranker_named(method)
    if not files and sys.stdin.isatty():
        raise InputError("nothing to summarize: name a file")
    paths = files or [Path(STDIN)]
    options.check_files(paths, output)
    kinds = [options.input_format(path, input_format, INPUT_FORMATS) for path in paths]
    sources = chain.from_iterable(map(partial(read_sources, encoding=encoding), paths, kinds))

    with open_output(output) as stream:
        usual, blank = _load(model, background)
        summarizer = replace(
            usual,
            ranker=ranker or usual.ranker,
            budget=usual.budget if budget == Budget() else budget,
            query=query or usual.query,
        )
        on_screen = is_stdout(output) and sys.stdout.isatty()
        groups = _gather(sources) if together else ([source] for source in sources)
        results = _summarize(
            track(groups, "documents", quiet or on_screen), summarizer, blank, keywords
        )
        stream.writelines(write(results, not together and (len(paths) > 1 or "jsonl" in kinds)))


def _load(model: str | None, background: Path | None) -> tuple["Summarizer", "Document"]:
    """Give the model's summarizer, and an empty document that has its store and analyser."""
    from zh_pipeline.salience.document import Document
    from zh_pipeline.salience.store import Store
    from zh_pipeline.salience.summary import Summarizer
    from zh_pipeline.salience.words import analyse

    if model is None:
        return Summarizer(), Document([], store=Store(background))
    nlp = load_model(model, ["zh_salience"], ["zh_segmenter", "zh_parser"])
    component = nlp.get_pipe("zh_salience")
    store = Store(background, component.store.own_parts())  # type: ignore[attr-defined]
    return component.summarizer, Document([], store=store, analyser=partial(analyse, nlp=nlp))  # type: ignore[attr-defined]


def _gather(sources: Iterable["Source"]) -> Iterator[list["Source"]]:
    from zh_pipeline.formats.summaries.inputs import check_length

    group, length = [], 0
    for source in sources:
        group.append(source)
        check_length(length := length + sum(map(len, source.sentences)), "the documents together")
    if group:
        yield group


def _summarize(
    groups: Iterable[Sequence["Source"]], summarizer: "Summarizer", blank: "Document", count: int
) -> Iterator["Result"]:
    from zh_pipeline.formats.summaries.results import Result
    from zh_pipeline.salience.keywords import keywords

    for group in groups:
        sentences = [sentence for source in group for sentence in source.sentences]
        sizes = [len(source.sentences) for source in group]
        document = replace(blank, sentences=sentences, source_sizes=sizes)
        result = Result(group, summarizer(document), keywords(document, count) if count else None)
        if not result.summary.chosen:
            warn(f"{result.title}: there is no text to summarize")
        elif not result.summary.query_found:
            warn(f"{result.title}: nothing matches the query, so this is the general summary")
        yield result
