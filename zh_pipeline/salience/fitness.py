"""Which sentences can stand in a summary, judged by their form."""

import re

import numpy as np

from zh_pipeline.salience.document import Document
from zh_pipeline.text.script import fold

_MIN_LETTERS = 4
_MAX_HEADING_LETTERS = 40
_MAX_CREDIT_LENGTH = 120

# The patterns match folded text: Simplified, lower case, with half-width punctuation.
_LABEL = (
    "发稿|发布(?:单位|日期|时间|机关)|[联连][络系]|承办|电话|传真|信箱|日期|时间|来源|作者|记者"
    "|编辑|撰文|摄影|图片|图说|更新|原标题|延伸阅读|相关新闻|e-?mail|tel"
)
_CREDIT = re.compile(
    rf"\W*[^\W\d]{{0,6}}(?:{_LABEL})[^\W\d]{{0,4}} ?[:/|]"
    r"|\W*(?:图|文) ?[:/|]"
    r"|\W*(?:https?://|www\.)[!-~]+\W*$"
    r"|.{0,12}(?:版权所有(?![人者权])|不得转载|禁止转载|all rights reserved)"
    r"|(?:中华民国|民国)?[\W\d〇一二三四五六七八九十百零年月日时分上下午星期周]+$"
)
_BRACKETED = re.compile(r"[(【〔\[][^()【】〔〕\[\]]*(?:\([^()]*\)[^()]*)*[)】〕\]]\W*\d*$")
_DATELINE = re.compile(
    r"\s*(?:[(【〔\[][^()【】〔〕\[\]]{0,40}(?:[日专外]电|报导|报道|[^通资视]讯|消息|记者[^会()]{2,12})"
    r"[)】〕\]]"
    r"|[^\W\d]{2,12}\d{1,2}月\d{1,2}日[电讯](?= ?[(,:]| )(?: ?\([^()]{0,30}\))?"
    r"|本报[^\W\d]{0,4}讯(?: ?\([^()]{0,30}\))?"
    r"|记者[^\W\d]{2,9}/[^\W\d]{0,8}报[导道])[\s,:]*"
)
_STOP = re.compile(r"[。!?.…;][\s\"'”’)》】]*$")
_TITLE = re.compile(r"[!?]\s*\n")  # a first line may exclaim or ask, and still be the title
_OPEN_END = (":", ",", "、")
LEANS_ON_PREVIOUS = re.compile(
    r"\A\W*(?:[并也但而且另又再故惟其这那他她它该此]|至于|因此|所以|同时|不过|然[而后]|随后)"
)


def ends_with_stop(folded: str) -> bool:
    """Say whether a folded sentence is closed by a stop, inside quotation marks or not."""
    return bool(_STOP.search(folded.rstrip()[-8:]))


def dateline_length(sentence: str) -> int:
    """Count the characters of an agency's dateline, such as （中央社台北9日電）, at the start."""
    dateline = _DATELINE.match(fold(sentence[:_MAX_CREDIT_LENGTH]))
    return dateline.end() if dateline and dateline.end() < len(sentence.rstrip()) else 0


def _is_boilerplate(sentence: str) -> bool:
    if len(sentence) > _MAX_CREDIT_LENGTH:
        return False
    if len(sentence) > _MAX_CREDIT_LENGTH // 3 and ends_with_stop(sentence):
        return False
    return bool(
        _CREDIT.match(sentence) or _BRACKETED.match(sentence) or _DATELINE.fullmatch(sentence)
    )


def boilerplate(document: Document) -> np.ndarray:
    """Mark the datelines, bylines, contact lines, bare links and bracketed notes."""
    return np.array([_is_boilerplate(sentence.strip()) for sentence in document.folded], bool)


def stands_alone(folded: str) -> bool:
    """Say whether a sentence can be read by itself: no question, half quotation or "but he"."""
    return (
        folded.count("“") == folded.count("”")
        and "?" not in folded.rstrip()[-2:]
        and not LEANS_ON_PREVIOUS.match(folded)
    )


def fit_sentences(document: Document) -> np.ndarray:
    """Give the indices of the sentences that are not boilerplate, headings or stray fragments.

    Where that leaves nothing, the fragments count, and failing those the boilerplate.
    """
    sentences = [sentence.strip() for sentence in document.folded]
    lengths = document.concepts.lengths
    has_stop = np.array(list(map(ends_with_stop, sentences)), bool)
    content = (lengths > 0) & ~boilerplate(document)
    whole = content & (lengths >= _MIN_LETTERS)
    # A line with no stop is a heading only where the writer uses stops.
    if 2 * lengths[content & has_stop].sum() > lengths[content].sum():
        closed = [not sentence.endswith(_OPEN_END) for sentence in sentences]
        whole &= has_stop | (lengths > _MAX_HEADING_LETTERS) & closed
        whole &= [not sentence.startswith("#") for sentence in sentences]  # Markdown's headings
        whole[0] &= not (lengths[0] <= _MAX_HEADING_LETTERS and _TITLE.search(document.folded[0]))
    return np.flatnonzero(whole if whole.any() else content if content.any() else lengths)
