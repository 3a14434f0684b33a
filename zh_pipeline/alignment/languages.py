"""What alignment needs to know of the language on the other side."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from zh_pipeline.errors import InputError
from zh_pipeline.text import english, vietnamese, vietnamese_words


@dataclass(frozen=True, eq=False)
class Language:
    """A language that Chinese is aligned with. Its lexicon is `models/alignment/CODE.lexicon`."""

    code: str
    name: str
    token_spans: Callable[[str], list[tuple[int, int]]]
    canonical: Callable[[str], str]
    """Gives one spelling to texts that differ only in how they were typed."""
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
    scales: tuple[int, ...]
    """The powers of ten that follow figures as words, as in 15 million."""
    months: tuple[str, ...]
    length_ratio: float
    """The usual number of its characters for one Chinese character."""

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def __reduce__(self) -> tuple:
        """Languages are compared by identity, which a copy in another process must keep."""
        return find_language, (self.code,)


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
    canonical=str,
    key=english.stem,
    function_words=english.FUNCTION_WORDS,
    articles=frozenset(("a", "an", "the")),
    noun_markers=english.NOUN_MARKERS,
    after_nouns=english.AFTER_NOUNS,
    inside_terms=english.INSIDE_TERMS,
    number_words=_ENGLISH_NUMBERS,
    scales=(6, 9, 12),
    months=tuple(
        "january february march april may june july august september october november "
        "december".split()
    ),
    length_ratio=3.8,
)

_VIETNAMESE_NUMBERS = dict(
    enumerate("không,một nhất,hai nhì,ba,bốn tư,năm lăm,sáu,bảy,tám,chín,mười".split(","))
)
_VIETNAMESE_NUMBERS |= {10 * n: f"{_VIETNAMESE_NUMBERS[n].split()[0]} mươi" for n in range(2, 10)}
_VIETNAMESE_NUMBERS |= {100: "trăm", 1000: "nghìn ngàn", 10**6: "triệu"}
_VIETNAMESE_NUMBERS |= {10**9: "tỷ", 10**12: "nghìn ngàn tỷ"}

VIETNAMESE = Language(
    code="vi",
    name="Vietnamese",
    token_spans=vietnamese.token_spans,
    canonical=vietnamese.canonical,
    key=vietnamese.key,
    function_words=vietnamese_words.FUNCTION_WORDS,
    articles=vietnamese_words.ARTICLES,
    noun_markers=vietnamese_words.NOUN_MARKERS,
    after_nouns=vietnamese_words.AFTER_NOUNS,
    inside_terms=vietnamese_words.INSIDE_TERMS,
    number_words=_VIETNAMESE_NUMBERS,
    scales=(3, 6, 9, 12),
    months=(),  # they go by number
    length_ratio=3.4,
)

LANGUAGES = {language.code: language for language in (ENGLISH, VIETNAMESE)}

_EXPECTED = 8.0  # in words: what it takes to overrule the language that was expected
_STRAY_SHARE = 0.1


def find_language(code: str) -> Language:
    """Return the language of a code such as `vi` or `en-GB`, or say which there are."""
    if language := LANGUAGES.get(code.lower().replace("_", "-").partition("-")[0]):
        return language
    raise InputError(f"unknown language {code!r}; choose {' or '.join(LANGUAGES)}")


def only_language(codes: Collection[str], place: object) -> Language | None:
    """Return the language whose code is among those of a row or a header. Refuse several."""
    found = [language for code, language in LANGUAGES.items() if code in codes]
    if len(found) > 1:
        names = " and ".join(language.name for language in found)
        raise InputError(f"{place}: there is both {names}; choose one with --language")
    return found[0] if found else None


def detect_language(text: str, expected: Language | None = None) -> Language:
    """Tell Vietnamese from English. A text too short to be sure of is in the `expected` one."""
    if expected is not VIETNAMESE and text.isascii():
        return ENGLISH
    leaning = 0.0 if expected is None else _EXPECTED if expected is VIETNAMESE else -_EXPECTED
    return VIETNAMESE if vietnamese.evidence(text) + leaning > 0 else ENGLISH


def by_language(pairs: Sequence[tuple[str, str]]) -> dict[Language, list[tuple[str, str]]]:
    """Sort pairs by the language of the translation. A few strays stay with the rest."""
    usual = detect_language("\n".join(other for _, other in pairs))
    groups: dict[Language, list[tuple[str, str]]] = {}
    for pair in pairs:
        groups.setdefault(detect_language(pair[1], usual), []).append(pair)
    is_mixed = all(len(group) >= _STRAY_SHARE * len(pairs) for group in groups.values())
    return groups if is_mixed else {max(groups, key=lambda key: len(groups[key])): list(pairs)}
