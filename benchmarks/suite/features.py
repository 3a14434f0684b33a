"""The features, each with its inputs, its command, its Python program and its peer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from parse_speed import news

from suite import inputs
from suite.inputs import Inputs, row_files

_MOST = 1_000_000  # characters: what the server takes in one request


@dataclass(frozen=True)
class Feature:
    """`program` is a function of `programs.py`, and so is `peer`."""

    name: str
    command: str
    program: str
    write_inputs: Callable[[Path], Inputs]
    peer: str | None = None
    options: dict[str, str] = field(default_factory=dict)


def _releases(cut_small: Callable, most: int) -> Callable[[Path], Inputs]:
    def write(folder: Path) -> Inputs:
        texts = news()
        return row_files(folder, cut_small(reversed(texts)), inputs.documents(texts), most)

    return write


def _news(read: Callable, language: str) -> Callable[[Path], Inputs]:
    def write(folder: Path) -> Inputs:
        rows = read(language)
        return row_files(folder, rows, rows[inputs.SMALL_COUNT :], _MOST)

    return write


def _articles_and_novels(folder: Path) -> Inputs:
    return row_files(folder, inputs.news_documents("en"), inputs.novels(), _MOST)


FEATURES = (
    Feature("parse", "parse", "parse", _releases(inputs.sentences, 300_000), "zh_core_web_sm"),
    Feature("summarize", "summarize", "summarize", _releases(inputs.documents, _MOST), "sumy"),
    Feature(
        "keywords",
        "summarize",
        "keywords",
        _releases(inputs.documents, 200_000),
        options={"keywords": "10"},
    ),
    Feature("subtitles", "summarize", "subtitles", lambda to: inputs.subtitle_files(to, 300_000)),
    Feature("align en", "align", "align", _articles_and_novels, "LaBSE"),
    Feature("align vi", "align", "align", _news(inputs.news_documents, "vi")),
    Feature("links", "links", "links", _news(inputs.news_sentences, "en"), "LaBSE"),
    Feature("glossary", "glossary", "glossary", _articles_and_novels),
    Feature("phrases", "phrases", "phrases", _news(inputs.news_documents, "vi"), "LaBSE"),
)
