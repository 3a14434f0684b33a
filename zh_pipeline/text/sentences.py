"""Find sentences by rule, in Chinese, English and Vietnamese."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator

from zh_pipeline.text.composition import as_if_composed
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.stops import closing_quotes, exclamation_ends_sentence, period_ends_sentence
from zh_pipeline.text.wrapping import soft_breaks, stands_for_space

LINE_ENDS = "\n\r\x0b\x0c\x85\u2028\u2029"
CLOSERS = "」』”’）)》〉】〕］\\]｣〞"
_STOPS = "。｡︒！？﹗﹖‼⁇⁈⁉!?"
_EMOJI = "\U0001f000-\U0001faff\u2600-\u2604\u2607-\u2775"
_TAIL = (
    rf"(?:[{_STOPS}.…～~{CLOSERS}{_EMOJI}]|[ \u3000]+[」』”’）]| \.(?!\w)|\[[0-9]{{1,3}}\]"
    r"|(?:['\"]|\*\*)+(?![^\s，。,]))*+"
)


def _enclosed(opener: str, closer: str, limit: int, barred: str = "") -> str:
    """Match the rest of a bracketed stretch, but only one that holds something like a stop."""
    outside = f"{opener}{closer}{LINE_ENDS}{barred}"
    return (
        rf"[^{outside}{_STOPS}.…]{{0,{limit}}}+(?![{barred}{LINE_ENDS}])[{_STOPS}.…]"
        rf"[^{outside}]{{0,{limit}}}+[{closer}]"
    )


# Every branch follows one leading character class, which lets `re` skip plain text quickly.
_CANDIDATE = re.compile(
    rf"[{_STOPS}.．…{LINE_ENDS}《〈【（(「『“](?:"
    rf"(?<=[{_STOPS}])(?P<stop>){_TAIL}"
    rf"|(?<=[{LINE_ENDS}])(?P<line>)\s*"
    rf"|(?<=[.．])(?![0-9A-Za-z０-９])(?P<period>){_TAIL}"
    rf"|(?<=…)(?P<ellipsis>){_TAIL}"
    # Stops do not count inside a title, an aside within a sentence, or a quoted phrase.
    rf"|(?<=《){_enclosed('《', '》', 60)}|(?<=〈){_enclosed('〈', '〉', 60)}"
    rf"|(?<=【){_enclosed('【', '】', 60)}"
    rf"|(?<=[（(])(?P<aside>){_enclosed('（(', '）)', 100)}"
    rf"|(?<=[{HAN}、][「『“])(?<![說说道問问曰答喊叫稱称示].)"
    rf"{_enclosed('「『“', '」』”', 40, '。')}"
    ")"
)
_TAIL_AFTER_QUOTE = re.compile(_TAIL)
_GOES_ON = re.compile(r" ?[，、；,;]")
_GOES_ON_AFTER_QUOTE = re.compile("的(?![確确士])|之[類类]|等[等語语，。]|云云|[這这][句詞词]")
_GOES_ON_AFTER_QUOTED_PHRASE = re.compile("是(?![的啊呀嗎吗不，])|[和與与及或][「『“]|[為为]")
_ATTRIBUTION = re.compile(
    rf" ?(?:(?![沒没不知])[{HAN}]){{1,8}}"
    r"(?:(?<![小傳传學学訪访疑顧顾])[說说問问]|[說说問问笑叫喊答]道|回答)。"
    r"| (?:[A-Z][\w.-]* ){1,3}(?:said|asked|replied|cried|shouted|answered|added|exclaimed)[.,]"
)
_AFTER_ELLIPSIS = re.compile(r"\s*[“「]|\s+[\"'‘]?(\w)")
_HAN = re.compile(f"[{HAN}]")


@as_if_composed
def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each sentence, in order.

    No span starts or ends with whitespace, and together they hold every other character.
    Hard-wrapped prose gives the sentences that it had before it was wrapped.
    """
    breaks = soft_breaks(text) if "\n" in text else None
    return trimmed_spans(text, _wrapped_ends(text, breaks) if breaks else _ends(text))


def trimmed_spans(text: str, cuts: Iterator[int]) -> list[tuple[int, int]]:
    """Cut `text` at the given rising offsets, and leave out the whitespace around each piece."""
    spans = []
    start = 0
    for end in (*cuts, len(text)):
        piece = text[start:end].lstrip()
        if piece:
            first = end - len(piece)
            spans.append((first, first + len(piece.rstrip())))
        start = end
    return spans


def _wrapped_ends(text: str, breaks: list[tuple[int, int]]) -> Iterator[int]:
    """Find the ends in the unwrapped text, and give their offsets in the wrapped one."""
    pieces, places, removed = [], [], [0]
    start = 0
    for break_start, break_end in breaks:
        line = text[start:break_start]
        joiner = " " if stands_for_space(text, break_start, break_end) else ""
        pieces.append(line + joiner)
        places.append(break_start - removed[-1])
        removed.append(removed[-1] + break_end - break_start - len(joiner))
        start = break_end
    for end in _ends("".join(pieces) + text[start:]):
        yield end + removed[bisect_left(places, end)]


def _ends(text: str) -> Iterator[int]:
    start = position = 0
    closing: set[int] | None = None
    while match := _CANDIDATE.search(text, position):
        mark, position = match.span()
        kind = match.lastgroup
        if kind == "aside" and mark - start < 8 and not text[start:mark].strip():
            if text[position - 2] in _STOPS + ".":
                position = mark + 1  # whole sentences in brackets
            continue
        if kind is None or kind == "aside":
            continue
        if kind != "line":
            if position == len(text):
                return
            if text[position] == '"':
                closing = closing_quotes(text) if closing is None else closing
                if position in closing:
                    position = _TAIL_AFTER_QUOTE.match(text, position + 1).end()  # type: ignore[union-attr]
            if not _ends_sentence(text, kind, start, mark, position):
                continue
            position = grapheme_end(text, position)
        start = position
        yield position


def _ends_sentence(text: str, kind: str, start: int, mark: int, end: int) -> bool:
    if _GOES_ON.match(text, end):
        return False
    marks = text[mark:end]
    if marks == "。":
        return True
    quoted = marks[-1] in "」』”’\"'"
    if quoted and (_GOES_ON_AFTER_QUOTE.match(text, end) or _ATTRIBUTION.match(text, end)):
        return False
    if "。" in marks:
        return True
    if quoted and _GOES_ON_AFTER_QUOTED_PHRASE.match(text, end):
        return False
    if "！" in marks or "？" in marks:
        return True
    if marks[0] in "!?" or "!" in marks or "?" in marks:
        return exclamation_ends_sentence(text, mark, end)
    if kind == "ellipsis" or marks.startswith(("..", ". .")):
        if opening := _AFTER_ELLIPSIS.match(text, end):
            return quoted or not opening[1] or opening[1].isupper()
        return quoted and bool(_HAN.match(text, end))
    return kind == "stop" or period_ends_sentence(text, start, mark, end)


def grapheme_end(text: str, end: int) -> int:
    """Move `end` past whatever combines with the character before it."""
    while end < len(text):
        char = text[end]
        if "\u4e00" <= char <= "\u9fff" and text[end - 1] != "\u200d":
            break
        if char == " " and _extends(text[end + 1 : end + 2]):
            end += 1
        elif not _extends(char) and (text[end - 1] != "\u200d" or char.isspace()):
            break
        end += 1
    return end


def _extends(char: str) -> bool:
    return char >= "\u0300" and (
        unicodedata.category(char)[0] == "M"
        or char in "\u200c\u200d\uff9e\uff9f\u0e33\u0eb3"
        or "\U0001f3fb" <= char <= "\U0001f3ff"
        or "\U000e0020" <= char <= "\U000e007f"
    )
