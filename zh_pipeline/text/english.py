"""English words, stems and function words."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from zh_pipeline.text.english_forms import BASE_FORMS

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""
      (?-i:[A-Za-z]++)(?=[ ,])  # most words, quickly
    | {_LETTER}+?(?=n['’]t\b) | n['’]t\b
    | (?<=[^\W\d_])['’](?:s|re|ve|ll|d|m)\b
    | (?:mrs?|ms|dr|prof)\.
    | (?:[a-z]\.){{2,}}
    | \d+(?:[.,]\d+)*(?:(?:st|nd|rd|th|s)\b)?
    | {_LETTER}+
    | \.{{3,}} | -{{2,}} | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th|s)$|(?<=\d),(?=\d{3})")
_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "—"})

FUNCTION_WORDS = frozenset(
    """
    a an the this that these those such each every any some all both either neither no none other
    another same own more most much many few less least several i me my mine myself we us our ours
    ourselves you your yours yourself yourselves he him his himself she her hers herself it its
    itself they them their theirs themselves who whom whose which what where when why how whether
    whoever whatever be am is are was were been being have has had having do does did done doing
    will would shall should can could may might must ought not n't 's 're 've 'll 'd 'm n’t ’s ’re
    ’ve ’ll ’d ’m ca wo and or but nor so yet if then than because as although though while whereas
    unless until till since of in on at by for with without to from into onto upon about above
    below over under between among through throughout during before after against within per via up
    down out off toward towards here there now just only also too very even still again ever never
    always already however therefore thus hence thereof therein thereto hereby herein hereof
    hereinafter something anything nothing everything someone anyone everyone somebody anybody
    nobody everybody
    """.split()
)
NOUN_MARKERS = frozenset(
    """
    a an the these those such each every any some no other another my our your his her its their
    's ’s whose of in on at for with from into under during
    """.split()
)
AFTER_NOUNS = frozenset("shall may must should is are was were has have who which 's ’s".split())
INSIDE_TERMS = frozenset("of for and in on to the - / ' ’ 's ’s".split())


def token_spans(text: str) -> list[tuple[int, int]]:
    """Find words, numbers and marks. Clitics and the parts of hyphenated words stand alone."""
    return [match.span() for match in _TOKEN.finditer(text)]


@cache
def _stemmer() -> Any:
    import Stemmer

    return Stemmer.Stemmer("english", 0)


@lru_cache(maxsize=20_000)
def stem(token: str) -> str:
    """Reduce a token to the form that its inflections share: `said` and `says` give `say`."""
    word = token.lower()
    if not word.isascii():
        decomposed = unicodedata.normalize("NFKD", word.translate(_MARKS))
        word = (
            "".join(char for char in decomposed if not unicodedata.combining(char)).strip() or word
        )
    if word[:1].isdigit():
        return _ORDINAL.sub("", word)
    if word.count(".") == 1 and len(word) > 2:  # a title, such as Mr.
        word = word.removesuffix(".")
    return _stemmer().stemWord(BASE_FORMS.get(word, word))
