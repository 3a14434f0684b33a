"""`Span._.salience`, `Doc._.summary` and `Doc._.keywords`, each worked out when first read.

A `Doc` holds only plain data: the settings of the component that saw it, and then the results.
Every `Language()` imports this module, so the methods are imported where they are used.
"""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span

from zh_pipeline.errors import InputError
from zh_pipeline.text.length import text_length

if TYPE_CHECKING:
    from zh_pipeline.salience.store import Store
    from zh_pipeline.salience.summary import Summarizer

FORMAT_VERSION = 1  # of what a Doc stores, which users save in DocBins
SETTINGS = "zh_pipeline.salience.settings"
RANKING = "zh_pipeline.salience.ranking"
KEYWORDS = "zh_pipeline.salience.keywords"


def reset(doc: Doc, settings: dict[str, Any]) -> None:
    """Give a Doc its settings, and drop the results of any earlier ones."""
    doc.user_data[SETTINGS] = settings | {"format": FORMAT_VERSION}
    doc.user_data.pop(RANKING, None)
    doc.user_data.pop(KEYWORDS, None)


def rank(doc: Doc, summarizer: "Summarizer", store: "Store") -> None:
    """Rank a Doc's sentences now."""
    from zh_pipeline.salience.docs import read_doc, sentence_starts

    document, bounds = read_doc(doc, store)
    summary = summarizer(document)
    doc.user_data[RANKING] = {
        "length": text_length(doc),
        "sentence_starts": sentence_starts(doc) or [],
        "starts": [start for start, _ in bounds],
        "ends": [end for _, end in bounds],
        "salience": summary.salience,
        "chosen": summary.chosen,
    }


def _ranking(doc: Doc, check_sentences: bool) -> dict[str, Any] | None:
    """Give the ranking, made afresh if the text or its sentences have changed since."""
    from zh_pipeline.salience.docs import sentence_starts

    settings, ranking = doc.user_data.get(SETTINGS), doc.user_data.get(RANKING)
    if ranking and ranking["length"] != text_length(doc):  # copied from another Doc
        ranking = None
    if settings and "error" in settings:
        raise InputError(settings["error"])
    if settings is None or settings["method"] is None:
        return ranking
    if not ranking or (
        check_sentences and list(ranking["sentence_starts"]) != (sentence_starts(doc) or [])
    ):
        _rank_by_name(doc, settings)
    return doc.user_data[RANKING]


def _rank_by_name(doc: Doc, settings: dict[str, Any]) -> None:
    from zh_pipeline.salience.budget import Budget
    from zh_pipeline.salience.methods import ranker_named
    from zh_pipeline.salience.store import Store
    from zh_pipeline.salience.summary import Summarizer

    budget = Budget(**settings["budget"])
    rank(doc, Summarizer(ranker_named(settings["method"]), budget, settings["query"]), Store())


def _get_summary(doc: Doc) -> list[Span] | None:
    from zh_pipeline.salience.docs import summary_spans

    if (ranking := _ranking(doc, check_sentences=True)) is None:
        return None
    return summary_spans(
        doc, [(ranking["starts"][i], ranking["ends"][i]) for i in ranking["chosen"]]
    )


def _get_salience(span: Span) -> float | None:
    ranking = _ranking(span.doc, check_sentences=False)
    if ranking and _is_new_sentence(span, ranking):
        ranking = _ranking(span.doc, check_sentences=True)
    if ranking is None:
        return None
    first = bisect_right(ranking["ends"], span.start_char)
    after = bisect_left(ranking["starts"], span.end_char)
    return max(ranking["salience"][first:after], default=0.0)


def _is_new_sentence(span: Span, ranking: dict[str, Any]) -> bool:
    """Notice moved sentence marks at a span's edges, without reading the whole Doc."""
    known = ranking["sentence_starts"]
    for token in (span.doc[i] for i in (span.start, span.end) if 0 < i < len(span.doc)):
        place = bisect_left(known, token.idx)
        if bool(token.is_sent_start) != (token.idx in known[place : place + 1]):
            return True
    return bisect_left(known, span.end_char) > bisect_right(known, span.start_char)


def _get_keywords(doc: Doc) -> list[str] | None:
    from zh_pipeline.salience.docs import read_doc
    from zh_pipeline.salience.keywords import Keywords
    from zh_pipeline.salience.store import Store

    if (settings := doc.user_data.get(SETTINGS)) is None:
        return None
    if doc.user_data.get(KEYWORDS, [None])[0] != text_length(doc):
        found = Keywords(read_doc(doc, Store())[0]).best(settings["keywords"])
        doc.user_data[KEYWORDS] = [text_length(doc), found]
    return list(doc.user_data[KEYWORDS][1])


Doc.set_extension("summary", getter=_get_summary, force=True)
Doc.set_extension("keywords", getter=_get_keywords, force=True)
Doc.set_extension("reference_summaries", default=None, force=True)
Span.set_extension("salience", getter=_get_salience, force=True)
