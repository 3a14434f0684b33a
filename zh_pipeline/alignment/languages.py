"""What alignment needs to know of the language on the other side."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from zh_pipeline.text import english


@dataclass(frozen=True)
class Language:
    """A language that Chinese is aligned with. Its lexicon is `models/alignment/CODE.lexicon`."""

    code: str
    name: str
    token_spans: Callable[[str], list[tuple[int, int]]]
    key: Callable[[str], str]
    """Gives the form under which the lexicon lists a token."""
    function_words: frozenset[str]
    articles: frozenset[str]
    """Function words that Chinese has nothing for."""
    noun_markers: frozenset[str]
    """Words that a noun phrase tends to follow."""
    after_nouns: frozenset[str]
    """Words that tend to follow a noun phrase."""
    inside_terms: frozenset[str]
    """The function words and marks that a term may hold."""
    number_words: Mapping[int, str]
    """The words that can stand for a number, separated by spaces."""
    months: tuple[str, ...]
    length_ratio: float
    """The usual number of its characters for one Chinese character."""


_ENGLISH_NUMBERS = dict(
    enumerate(
        "zero,one first,two second,three third,four fourth,five fifth,six sixth,seven seventh,"
        "eight eighth,nine ninth,ten tenth,eleven eleventh,twelve twelfth,thirteen,fourteen,"
        "fifteen,sixteen,seventeen,eighteen,nineteen".split(",")
    )
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ENGLISH_NUMBERS |= dict(zip(range(20, 100, 10), _ENGLISH_TENS, strict=True))
_ENGLISH_NUMBERS |= {100: "hundred", 1000: "thousand"}
_ENGLISH_NUMBERS |= {10**6: "million", 10**9: "billion", 10**12: "trillion"}

ENGLISH = Language(
    code="en",
    name="English",
    token_spans=english.token_spans,
    key=english.stem,
    function_words=english.FUNCTION_WORDS,
    articles=frozenset(("a", "an", "the")),
    noun_markers=english.NOUN_MARKERS,
    after_nouns=english.AFTER_NOUNS,
    inside_terms=english.INSIDE_TERMS,
    number_words=_ENGLISH_NUMBERS,
    months=tuple(
        "january february march april may june july august september october november "
        "december".split()
    ),
    length_ratio=3.8,
)

LANGUAGES = {ENGLISH.code: ENGLISH}
