"""Words and tags, for the methods that need more than characters."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import zh_pipeline
from zh_pipeline.text.script import fold

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

_ONE_AT_A_TIME = Lock()
_ENTITY_MARKS = ("", "I", "O", "B")  # by spaCy's ENT_IOB


class Word(NamedTuple):
    """A word as written, with its universal tag and its entity mark (B, I or O) if it has them."""

    text: str
    pos: str = ""
    entity: str = ""


Analyser = Callable[[Sequence[str], bool], list[list[Word]]]
"""Gives the words of each sentence; with tags and entities if the second argument is true."""


def words_of(tokens: "Doc | Span") -> list[Word]:
    """Copy what the rankers read from spaCy's tokens, without the breaks of wrapped lines."""
    from spacy.attrs import ENT_IOB, IS_SPACE, ORTH, POS

    strings = tokens.vocab.strings
    rows = tokens.to_array([ORTH, POS, ENT_IOB, IS_SPACE]).tolist()  # type: ignore[list-item, union-attr]
    return [
        Word("".join(strings[text].splitlines()), strings[pos], _ENTITY_MARKS[mark])
        for text, pos, mark, is_space in rows
        if not is_space
    ]


def analyse(
    sentences: Sequence[str], tagged: bool, nlp: "Language | None" = None, is_own: bool = False
) -> list[list[Word]]:
    """Analyse with `nlp`, or with the bundled pipeline if there is none that can.

    `is_own` says that nobody else uses `nlp`, so that its memory may be freed.
    """
    if nlp is None or ("zh_parser" if tagged else "zh_segmenter") not in nlp.pipe_names:
        nlp, is_own = _bundled_pipeline(), True
    unused = [name for name in nlp.pipe_names if name != "zh_segmenter" and not tagged]
    texts = (nlp.tokenizer(sentence.strip()) for sentence in sentences)  # no limit on length
    # Outside a zone the vocabulary keeps every word. Zones must neither overlap nor nest.
    with _ONE_AT_A_TIME, nlp.memory_zone() if is_own else nullcontext():
        return [words_of(doc) for doc in nlp.pipe(texts, disable=[*unused, "zh_salience"])]


@cache
def _bundled_pipeline() -> "Language":
    return zh_pipeline.load()


def terms_of(words: Sequence[Word]) -> list[str]:
    """Fold the words that hold a letter or a digit."""
    return [fold(word.text) for word in words if any(map(str.isalnum, word.text))]


@cache
def stop_words() -> frozenset[str]:
    """spaCy's Chinese and English stop lists, folded so that they serve both scripts."""
    from spacy.lang.en.stop_words import STOP_WORDS as ENGLISH
    from spacy.lang.zh.stop_words import STOP_WORDS as CHINESE

    return frozenset(map(fold, CHINESE | ENGLISH))
