"""Words that a user wants kept whole."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from zh_pipeline.syntax.layout import Layout
from zh_pipeline.text.script import fold

# jieba's tags, longest prefix first, as a part of speech and an entity type.
_JIEBA_TAGS = {
    "nr": ("PROPN", "PER"),
    "ns": ("PROPN", "LOC"),
    "nt": ("PROPN", "ORG"),
    "nz": ("PROPN", None),
    "vn": ("NOUN", None),
    "an": ("NOUN", None),
    "n": ("NOUN", None),
    "t": ("NOUN", None),
    "s": ("NOUN", None),
    "q": ("NOUN", None),
    "v": ("VERB", None),
    "a": ("ADJ", None),
    "d": ("ADV", None),
    "m": ("NUM", None),
    "r": ("PRON", None),
    "p": ("ADP", None),
}


class DictionaryFile(NamedTuple):
    """A file that a config names, and how to read it."""

    path: str
    read: Callable[[], Mapping[str, str | None]]


def _key(word: str) -> str:
    return fold("".join(word.split()))


class UserDictionary:
    """Matches entries in either script, whatever their width, case and spacing."""

    def __init__(self) -> None:
        self._entries: dict[str, str | None] = {}
        self._tags: dict[str, str | None] = {}
        self._lengths: dict[str, list[int]] = {}  # of the keys, by their first two characters
        self._spaced: set[str] = set()
        self._files: set[str] = set()
        self._missing: DictionaryFile | None = None

    def add_file(self, file: DictionaryFile) -> None:
        """Add a file's words. A saved pipeline has them already, so it may outlive the file."""
        if Path(file.path).exists():
            self.add(file.read())
            self._files.add(file.path)
        else:
            self._missing = file

    def add(self, words: Mapping[str, str | None] | Iterable[str]) -> None:
        """Add words, or words with their tags."""
        if isinstance(words, str):
            words = [words]
        entries = words if isinstance(words, Mapping) else dict.fromkeys(words)
        for word, tag in entries.items():
            if key := _key(word):
                self._entries[word] = self._tags[key] = tag
                lengths = {len(key), *self._lengths.get(key[:2], ())}
                self._lengths[key[:2]] = sorted(lengths, reverse=True)
                if len(word.split()) > 1:
                    self._spaced.add(fold(" ".join(word.split())))

    def find(self, layout: Layout) -> Iterator[tuple[int, int]]:
        """Give the first unit of each match and the one after it: leftmost, then longest."""
        if self._missing and self._missing.path not in self._files:
            self.add(self._missing.read())  # raises the reader's own error
            self._missing = None
        if not self._tags:
            return
        units = layout.units
        starts, ends = units.starts.tolist(), units.ends.tolist()
        folded = fold(layout.text)
        forms = ["".join(folded[a:b].split()) for a, b in zip(starts, ends, strict=True)]
        text = "".join(forms)
        places = np.cumsum([0, *map(len, forms)]).tolist()
        unit_at = {place: unit for unit, place in enumerate(places)}
        opens_doc = layout.mark(layout.offsets)
        free = 0
        for first, place in enumerate(places[:-1]):
            if first < free:
                continue
            pair = text[place : place + 2]
            for length in [*self._lengths.get(pair, ()), *self._lengths.get(pair[0], ())]:
                after = unit_at.get(place + length)
                if after is None or text[place : place + length] not in self._tags:
                    continue
                if units.opens_word[first + 1 : after].any():
                    written = folded[starts[first] : ends[after - 1]]
                    if " ".join(written.split()) not in self._spaced or "\n\n" in written:
                        continue
                    if opens_doc[first + 1 : after].any():
                        continue
                yield first, after
                free = after
                break

    def tag_of(self, word: str) -> tuple[str | None, str | None]:
        """Give the part of speech and entity type that a word's entry calls for."""
        tag = self._tags.get(_key(word)) or ""
        if tag.isupper() and len(tag) > 2:
            return ("PROPN", tag) if tag in ("PER", "LOC", "ORG") else (tag, None)
        tag = tag.lower()
        return _JIEBA_TAGS.get(tag[:2]) or _JIEBA_TAGS.get(tag[:1]) or (None, None)

    @property
    def has_tags(self) -> bool:
        return any(self._tags.values())

    def to_bytes(self) -> bytes:
        saved = {"words": self._entries, "files": sorted(self._files)}
        return json.dumps(saved, ensure_ascii=False).encode()

    def add_saved(self, data: bytes) -> None:
        """Add saved entries. Those already here, from the config, take precedence."""
        saved = json.loads(data)
        self.add(saved["words"] | self._entries)
        self._files.update(saved["files"])
