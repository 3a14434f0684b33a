"""Number each word's form, outer characters and tags for the networks."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from spacy.attrs import ORTH, POS, TAG
from spacy.tokens import Doc

from zh_pipeline.syntax.token_arrays import read_tokens
from zh_pipeline.text.script import fold

Names = dict[str, list[str]]
Vectors = Mapping[str, Mapping[str, np.ndarray]]  # "words" and "characters", each by its text

UNKNOWN = 0
TAG_COLUMNS = slice(3, 6)  # the form comes before them
_DIGIT = re.compile(r"\d")
_LEAST_COUNT = 2  # rarer words teach the networks what to do with an unknown one


def form_key(text: str) -> str:
    """Spell a word alike in either script, at any width or case, and with any digits."""
    return _DIGIT.sub("0", fold("".join(text.split())))


def _tag_keys(pos: str, tag: str) -> tuple[str, str, str]:
    # A fine tag such as CKIP's VC31 shares what is known of its family, VC.
    return pos and f"pos {pos}", tag and f"tag {tag}", tag and f"family {tag[:2]}"


def collect_names(docs: Sequence[Doc], vectors: Vectors) -> Names:
    """List the words, characters and tags that get a vector of their own."""
    tokens = [token for doc in docs for token in doc if not token.is_space]
    words = Counter(form_key(token.text) for token in tokens)
    characters = Counter(key[i] for key in words.elements() for i in (0, -1) if key)
    tags = {key for pair in {(t.pos_, t.tag_) for t in tokens} for key in _tag_keys(*pair)}

    def frequent(kind: str, counts: Counter[str]) -> list[str]:
        own = (key for key, count in counts.items() if count >= _LEAST_COUNT)
        return sorted({*own, *vectors.get(kind, ())} - {""})

    return {
        "words": frequent("words", words),
        "characters": frequent("characters", characters),
        "tags": sorted(tags - {""}),
    }


class Lexicon:
    """Rows in the networks' three tables. Row 0 of each stands for anything unknown."""

    def __init__(self, names: Names) -> None:
        self._words, self._characters, self._tags = (
            {name: row for row, name in enumerate(names[kind], 1)}
            for kind in ("words", "characters", "tags")
        )

    @property
    def sizes(self) -> dict[str, int]:
        tables = {"n_words": self._words, "n_characters": self._characters, "n_tags": self._tags}
        return {name: len(table) + 1 for name, table in tables.items()}

    def __call__(self, docs: Sequence[Doc], tokens: np.ndarray) -> np.ndarray:
        """Give six rows for each of these tokens of a batch: three of its form, three of tags."""
        strings = docs[0].vocab.strings
        forms, parts, tags = read_tokens(docs, [ORTH, POS, TAG])[tokens].T.tolist()
        pairs = list(zip(parts, tags, strict=True))
        of_form = {form: self._form_rows(form_key(strings[form])) for form in set(forms)}
        of_pair = {
            (pos, tag): _rows(self._tags, _tag_keys(strings[pos], strings[tag]))
            for pos, tag in set(pairs)
        }
        rows = [of_form[form] + of_pair[pair] for form, pair in zip(forms, pairs, strict=True)]
        return np.array(rows, np.int64).reshape(-1, 6)

    def _form_rows(self, key: str) -> list[int]:
        return _rows(self._words, [key]) + _rows(self._characters, [key[:1], key[-1:]])


def _rows(table: Mapping[str, int], keys: Iterable[str]) -> list[int]:
    return [table.get(key, UNKNOWN) for key in keys]
