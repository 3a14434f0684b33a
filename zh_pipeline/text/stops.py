"""Decide whether a half-width mark ends a sentence, which takes more than the mark itself."""

import re

from zh_pipeline.text import vietnamese
from zh_pipeline.text.patterns import HAN, LIST_MARKER


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_TITLES = _words(
    "mr mrs ms dr prof drs st mt gen gov sen rep rev hon lt col capt sgt pres messrs "
    "vs v cf e.g i.e viz approx tp ts ths pgs gs bs ks cty tx th.s"
)
_BEFORE_NUMBERS = _words(
    "no nos art sec ch chap fig figs eq p pp vol para ext tel ca q tr "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_MAY_END_A_SENTENCE = _words("etc pvt inc ltd co corp jr sr bros dept ave rd blvd al ed eds")
_VIETNAMESE_WORDS = _words("ca co gen no sen Á Ý")  # elsewhere they are abbreviations
_SENTENCE_OPENER = re.compile(
    r"[\"“‘(]?(?:The|This|That|These|Those|There|Then|He|She|It|We|They|You|I|An?|But|And|So|In|"
    r"On|At|If|When|What|Why|How|However|His|Her|Its|Our|Their|My|As|For|After|Yet|"
    r"Các|Những|Một|Họ|Ông|Bà|Tôi|Chúng|Nó|Đó|Đây|Điều|Việc|Nhưng|Và|Tuy|Nếu|Khi|Sau|Trong|Theo|Tại|"
    r"Vào|Với|Vì|Ngoài|Mọi|Người|Có|Không)[ ,'’]"
)
_LAST_WORD = re.compile(r"(?<![^\W\d_\u3400-\u9fff])[^\W\d_\u3400-\u9fff][^\W_]*(?:\.[A-Za-z]+)*\Z")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_ONLY_A_MARKER = re.compile(
    rf"[\s#>*]*(?:(?:Article|Chapter|Section|Điều|Chương|Mục) )?{LIST_MARKER}\s*"
)
_INLINE_NUMBER = re.compile(rf"[\s：:；;，、{HAN}][0-9]{{1,2}}\Z")
_HAN = re.compile(f"[{HAN}]")
_FULL_WIDTH_STOP = re.compile("[。，！？]")
_NEXT_WORD = re.compile(r"\s*")
_NEARBY = 100
_LONGEST_QUOTATION = 400


def period_ends_sentence(text: str, start: int, mark: int, end: int) -> bool:
    """Judge the period at `mark`, in the sentence from `start`; its closing marks run to `end`."""
    if mark - start < 20 and _ONLY_A_MARKER.fullmatch(text, start, mark + 2):
        return False
    following = _NEXT_WORD.match(text, end).end()  # type: ignore[union-attr]
    before, after = text[mark - 1 : mark], text[following : following + 1]
    if following == end:
        # With no space it is a stop only in Chinese that was typed with half-width marks:
        # elsewhere it joins the parts of a name.
        return (
            text[mark] == "."
            and bool(_HAN.match(after) or after in "「“")
            and bool(_HAN.match(before) or before in ")」”》")
            and not _FULL_WIDTH_STOP.search(text, max(mark - _NEARBY, 0), mark + _NEARBY)
        )
    if before.isdigit() and _HAN.match(after):
        return not _INLINE_NUMBER.search(text, max(mark - 3, 0), mark)
    word = _LAST_WORD.search(text[max(mark - 12, start) : mark])
    name = word[0].lower() if word else ""
    if (
        word
        and word[0] in _VIETNAMESE_WORDS
        and vietnamese.evidence(text[max(mark - _NEARBY, start) : mark]) > 0
    ):
        return True
    if name in _TITLES and end == mark + 1:
        return False
    if name in _BEFORE_NUMBERS and after.isdigit():
        return False
    is_initial = word is not None and len(name) == 1 and word[0].isupper() and name != "i"
    if is_initial or name in _MAY_END_A_SENTENCE or _DOTTED.fullmatch(name):
        return bool(_SENTENCE_OPENER.match(text, following))
    return not after.islower() or (len(name) > 3 and end == mark + 1 and text[mark - 1] != ".")


def exclamation_ends_sentence(text: str, mark: int, end: int) -> bool:
    """Judge the half-width `!` or `?` at `mark`, whose closing marks run to `end`."""
    before, after = text[mark - 1 : mark], text[end : end + 1]
    if before.isascii() and after.isascii() and not after.isspace():
        return False  # inside a URL or code
    if text.endswith("Yahoo", 0, mark):
        return False
    quoted = text[end - 1] not in "!?"
    return not (quoted and text[end : end + 3].lstrip()[:1].islower())  # "Go!" he said.


def closing_quotes(text: str) -> set[int]:
    """Return where a straight double quote closes a quotation rather than opens one."""
    closing = set()
    opened = None
    for match in re.finditer('["\n]', text):
        at = match.start()
        is_open = opened is not None and at - opened < _LONGEST_QUOTATION
        if match[0] == "\n":
            opened = None
        elif is_open and text[at - 1] not in "：:":
            closing.add(at)
            opened = None
        else:
            opened = at
    return closing
