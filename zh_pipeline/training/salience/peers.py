"""sumy's summarizers as rankers, over the same sentences as ours."""

import logging
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from zh_pipeline.runtime.extras import require
from zh_pipeline.salience.document import Document

SUMY = {
    "sumy-lexrank": ("lex_rank", "LexRankSummarizer"),
    "sumy-textrank": ("text_rank", "TextRankSummarizer"),
    "sumy-lsa": ("lsa", "LsaSummarizer"),
    "sumy-luhn": ("luhn", "LuhnSummarizer"),
}


@dataclass(frozen=True)
class Sumy:
    """One of `SUMY`, with sumy's own Chinese tokenizer (jieba) and stop list."""

    name: str

    def __call__(self, document: Document) -> np.ndarray:
        """Give sumy's rating of each sentence."""
        module, summarizer_class = SUMY[self.name]
        summarizer = getattr(_sumy(f"summarizers.{module}"), summarizer_class)()
        summarizer.stop_words = _stop_words()
        dom, tokenizer = _sumy("models.dom"), _tokenizer()
        sentences = [dom.Sentence(text, tokenizer) for text in document.sentences]
        ratings = np.zeros(len(document))

        def keep_all(rated: list[Any]) -> list[Any]:
            ratings[[entry.order for entry in rated]] = [entry.rating for entry in rated]
            return rated

        summarizer(dom.ObjectDocumentModel([dom.Paragraph(sentences)]), keep_all)
        return np.nan_to_num(ratings)


def _sumy(module: str) -> Any:
    return require(f"sumy.{module}", "benchmarks")


@cache
def _tokenizer() -> Any:
    require("jieba", "benchmarks").setLogLevel(logging.WARNING)
    return _sumy("nlp.tokenizers").Tokenizer("chinese")


@cache
def _stop_words() -> frozenset[str]:
    return _sumy("utils").get_stop_words("chinese")
