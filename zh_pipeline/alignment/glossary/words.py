"""A glossary of single words, from one of the classic methods."""

from collections.abc import Callable, Sequence

import numpy as np

from zh_pipeline.alignment.classic.word_pairs import WordPair
from zh_pipeline.alignment.glossary.entry import Entry
from zh_pipeline.alignment.glossary.function_words import ZH_FUNCTION_WORDS
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.tokens import Tokens, content_tokens


def word_entries(
    pairs: Sequence[tuple[str, str]],
    lexicon: Lexicon,
    find: Callable[[Tokens, Tokens], list[WordPair]],
) -> list[Entry]:
    """Run a method, drop its function words, and count the sentence pairs that hold each entry."""
    zh, other = content_tokens((a for a, _ in pairs), (b for _, b in pairs), lexicon)
    zh_places, other_places = (
        np.split(bags.indices, bags.indptr[1:-1])
        for bags in (zh.bags().tocsc(), other.bags().tocsc())
    )
    entries = []
    for row, column, score in find(zh, other):
        word = other.forms[column]
        if (
            zh.keys[row] not in ZH_FUNCTION_WORDS
            and lexicon.language.canonical(word).lower() not in lexicon.language.function_words
        ):
            places = np.intersect1d(zh_places[row], other_places[column], assume_unique=True)
            example = pairs[places[0]] if len(places) else ("", "")
            entries.append(Entry(zh.forms[row], word, len(places), round(score, 3), *example))
    return entries
