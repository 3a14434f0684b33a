"""Print the paper's table of results, with the graph parser as a further row."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import spacy
import typer
from spacy.attrs import DEP, HEAD
from spacy.tokens import Doc, DocBin

import zh_pipeline
from zh_pipeline.formats.output import open_output
from zh_pipeline.formats.table import format_table
from zh_pipeline.syntax.token_arrays import write_tokens
from zh_pipeline.syntax.transition.search_settings import (
    FACTORY,
    PAPER_BEAM,
    TUNED_GUIDANCE,
    Search,
)
from zh_pipeline.syntax.transition.treebank import without_tree
from zh_pipeline.training.transition.arc_scores import arc_scores

_HEADER = ("Parser", "UAS", "LAS", "raw-text UAS F1", "raw-text LAS F1")

_TREE: list[Any] = [HEAD, DEP]
_Parse = Callable[[Iterable[Doc]], Iterable[Doc]]


def table(
    test: Path,
    parsers: Annotated[list[str], typer.Argument(help="NAME=FOLDER of each transition parser.")],
    tagger: Annotated[Path | None, typer.Option(help="Default: the bundled pipeline.")] = None,
    final_mark: Annotated[bool, typer.Option(help="Score a sentence's final mark.")] = True,
    output: Annotated[Path | None, typer.Option(help="Save the table here too.")] = None,
) -> None:
    """Score parsers on a DocBin's words and tags, and on its text as `tagger` cuts and tags it.

    The last parser is also scored with the graph parser as its guide.
    """
    nlp = zh_pipeline.load(tagger, enable=["zh_segmenter", "zh_parser"])
    references = list(DocBin().from_disk(test).get_docs(nlp.vocab))
    graph = list(nlp.pipe(map(without_tree, references)))
    raw = list(nlp.pipe(doc.text for doc in references))
    gold = [
        write_tokens(without_tree(reference), _TREE, doc.to_array(_TREE))
        for reference, doc in zip(references, graph, strict=True)
    ]

    def row(name: str, on_gold: Iterable[Doc], on_raw: Iterable[Doc]) -> list[str]:
        scores = [
            *arc_scores(list(on_gold), references, by_sentence=False, final_mark=final_mark),
            *arc_scores(list(on_raw), references, by_sentence=True, final_mark=final_mark),
        ]
        return [name, *(f"{100 * score:.1f}" for score in scores)]

    rows = [
        row(name, parse(map(Doc.copy, gold)), parse(map(Doc.copy, raw)))
        for name, parse in _searches(parsers)
    ]
    rows.append(row("Graph parser, with its own tags", graph, raw))
    text = format_table([_HEADER, *rows], right=range(1, len(_HEADER)))
    print(f"{test}: {len(references):,} sentences\n{text}")
    if output:
        with open_output(output) as file:
            file.write(text)


def _searches(parsers: list[str]) -> Iterator[tuple[str, _Parse]]:
    for name, _, folder in (parser.partition("=") for parser in parsers):
        parser: Any = spacy.load(folder or name).get_pipe(FACTORY)
        for suffix, beam in (("", 1), (" + beam", PAPER_BEAM)):
            parser.search = Search(beam)
            yield name + suffix, parser.pipe
    parser.search = Search(PAPER_BEAM, guidance=TUNED_GUIDANCE)
    yield f"{name} + beam, guided", parser.pipe
