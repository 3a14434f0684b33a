"""Print the paper's table of results, with the graph parser as a further row."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.tokens import Doc, DocBin

import zh_pipeline
from zh_pipeline.formats.output import open_output
from zh_pipeline.formats.table import format_table
from zh_pipeline.syntax.transition.search_settings import FACTORY, PAPER_BEAM, Search
from zh_pipeline.syntax.transition.treebank import without_tree
from zh_pipeline.training.transition.arc_scores import arc_scores

_HEADER = ("Parser", "UAS", "LAS", "raw-text UAS F1", "raw-text LAS F1")

_Parse = Callable[[list[Doc]], Iterable[Doc]]


def table(
    test: Path,
    parsers: Annotated[list[str], typer.Argument(help="NAME=FOLDER of each transition parser.")],
    tagger: Annotated[Path | None, typer.Option(help="Default: the bundled pipeline.")] = None,
    final_mark: Annotated[bool, typer.Option(help="Score a sentence's final mark.")] = True,
    output: Annotated[Path | None, typer.Option(help="Save the table here too.")] = None,
) -> None:
    """Score parsers on a DocBin's words and tags, and on its text as `tagger` cuts and tags it."""
    nlp = zh_pipeline.load(tagger, enable=["zh_segmenter", "zh_parser"])
    references = list(DocBin().from_disk(test).get_docs(nlp.vocab))
    gold = [without_tree(doc) for doc in references]
    raw = list(nlp.pipe(doc.text for doc in references))

    def row(name: str, on_gold: Iterable[Doc], on_raw: Iterable[Doc]) -> list[str]:
        scores = arc_scores(list(on_gold), references, False, final_mark)
        scores += arc_scores(list(on_raw), references, True, final_mark)  # type: ignore[assignment]
        return [name, *(f"{100 * score:.1f}" for score in scores)]

    graph = row("Graph parser, with its own tags", nlp.pipe(map(without_tree, references)), raw)
    rows = [row(name, parse(gold), parse(raw)) for name, parse in _searches(parsers, nlp.vocab)]
    text = format_table([_HEADER, *rows, graph], right=range(1, len(_HEADER)))
    print(f"{test}: {len(references):,} sentences\n{text}")
    if output:
        with open_output(output) as file:
            file.write(text)


def _searches(parsers: list[str], vocab: Any) -> Iterator[tuple[str, _Parse]]:
    for name, _, folder in (parser.partition("=") for parser in parsers):
        parser: Any = spacy.load(folder or name, vocab=vocab).get_pipe(FACTORY)
        for suffix, beam in (("", 1), (" + beam", PAPER_BEAM)):
            parser.search = Search(beam)
            yield name + suffix, parser.pipe
