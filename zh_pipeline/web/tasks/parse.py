"""`/api/parse`."""

from collections.abc import Iterable
from typing import Literal

from zh_pipeline.formats.parses.drawing import draw_tree
from zh_pipeline.formats.parses.inputs import read_pieces
from zh_pipeline.formats.parses.sentences import Document
from zh_pipeline.formats.parses.stream import documents_of, parse_each
from zh_pipeline.formats.parses.writers import WRITERS
from zh_pipeline.web import schemas
from zh_pipeline.web.limits import within_limits
from zh_pipeline.web.task import Job, Options, Task
from zh_pipeline.web.view import View

_WORDS_SHOWN = 6000


class ParseOptions(Options):
    """The options of `zh-pipeline parse`."""

    format: Literal["json", "view", "conllu", "jsonl", "svg", "html", "table"] = "json"


def parse(job: Job[ParseOptions]) -> Iterable[str]:
    """Find the words, sentences, tags, entities and dependency trees of a text."""
    pieces = within_limits(read_pieces(job.file, job.reading))
    titled = sum(piece.offset == 0 for piece in pieces) > 1
    documents = documents_of(parse_each(job.models.nlp, pieces), titled)
    return _view(documents) if job.format == "view" else WRITERS[job.format](documents)


def _view(documents: Iterable[Document]) -> list[str]:
    view = View(_WORDS_SHOWN)
    for document in view.documents(documents):
        ranked = (tree for sentence in document.sentences for tree in sentence.ranked())
        trees = view.take(ranked, size=lambda tree: len(tree.words))
        items = [{"text": tree.unwrapped_text(), **draw_tree(tree)._asdict()} for tree in trees]
        view.add(document.id, "".join(tree.text for tree in trees), items)
    return view.dump()


TASK = Task("parse", parse, ParseOptions, schemas.Text, schemas.Parsed)
