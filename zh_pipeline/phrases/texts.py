"""Cut a document into sentences, and say what is wrong with one that gives no match."""

import re
from collections.abc import Sequence

from zh_pipeline.alignment.checks import chinese_share
from zh_pipeline.alignment.languages import Language, detect_language
from zh_pipeline.alignment.lexicon import bundled_lexicon
from zh_pipeline.alignment.segments import Segments
from zh_pipeline.alignment.tokens import other_words
from zh_pipeline.phrases.results import SentenceMatch
from zh_pipeline.text.patterns import HAN

Side = str | Sequence[str] | Segments
"""A text, or its paragraphs."""

UNRELATED = "no sentence has a counterpart, so there are no phrase pairs"

_SAMPLE = 20_000  # characters
_FEW_LETTERS = 60  # a Han character counts as three
_FUNCTION_WORDS, _KNOWN_WORDS = 0.12, 0.55  # shares of the words; either proves the language
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")
_HAN = re.compile(f"[{HAN}]")


def cut_sentences(side: Side) -> Segments:
    """Cut a text, or each of its paragraphs."""
    given = Segments.of(side)
    if not given.is_given:
        return given
    spans = [
        (offset + start, offset + end)
        for (offset, _), text in zip(given.spans, given.texts, strict=True)
        for start, end in Segments.of(text).spans
    ]
    return Segments(given.text, spans)


def find_problem(
    zh: str, other: str, language: Language, matches: Sequence[SentenceMatch]
) -> str | None:
    """Say why two documents cannot be mined, if they cannot.

    Names and numbers make matches in any language, so matches do not prove the languages right.
    """
    if is_not_chinese(zh):
        return "the Chinese side is in another language"
    if is_unknown_language(other):
        return "the other side is neither Vietnamese nor English"
    if matches:
        return None
    found = detect_language(other, language)
    return (
        UNRELATED if found is language else f"the other side is {found.name}, not {language.name}"
    )


def language_sample(text: str) -> str | None:
    """Take the middle of a text, unless it is too short to show its language."""
    sample = text[max(0, len(text) - _SAMPLE) // 2 :][:_SAMPLE]
    return (
        sample
        if sum(map(str.isalpha, sample)) + 2 * len(_HAN.findall(sample)) >= _FEW_LETTERS
        else None
    )


def is_not_chinese(text: str) -> bool:
    """Say whether a text is clearly in another language."""
    sample = language_sample(text)
    return sample is not None and (
        chinese_share(sample) < 0.1
        or len(_KANA_OR_HANGUL.findall(sample)) > len(_HAN.findall(sample)) / 2
    )


def is_unknown_language(text: str) -> bool:
    """Say whether a text is clearly neither Vietnamese nor English."""
    if (sample := language_sample(text)) is None:
        return False
    language = detect_language(sample)
    words = [w.lower() for w in other_words(language.canonical(sample), language) if w.isalpha()]
    if chinese_share(sample) > 0.75:
        return True
    if sum(word in language.function_words for word in words) >= _FUNCTION_WORDS * len(words):
        return False
    known = bundled_lexicon(language.code).other_index  # a list of terms has no function words
    return sum(language.key(word) in known for word in words) < _KNOWN_WORDS * len(words)
