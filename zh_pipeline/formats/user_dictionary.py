"""Read a user dictionary in jieba's format: `word [frequency] [tag]`, one entry a line."""

import re
from functools import partial
from pathlib import Path

import spacy

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import source_name
from zh_pipeline.formats.text import read_lines
from zh_pipeline.syntax.user_dictionary import DictionaryFile

MAX_WORD_CHARACTERS = 100

_ENTRY = re.compile(r"(?P<word>.+?)(?: (?P<frequency>\d+(?:\.\d+)?))?(?: (?P<tag>[a-z]+))?")
# A spreadsheet's columns. Without the frequency, a comma may be part of the word.
_COLUMNS = re.compile(r'"?(?P<word>.+?)"?(?:[,;](?P<frequency>\d*)[,;](?P<tag>[a-z]*))[,;]*')


@spacy.registry.misc("zh_pipeline.user_dictionary.v1")
def user_dictionary_file(path: str, encoding: str | None = None) -> DictionaryFile:
    """Name a user dictionary in a config."""
    return DictionaryFile(str(path), partial(read_user_dictionary, path, encoding))


def read_user_dictionary(path: str | Path, encoding: str | None = None) -> dict[str, str | None]:
    """Map each word to its jieba tag, or to `None`.

    A word may hold spaces, as in `Apple Watch 3 nz`, where 3 is the frequency. To jieba a
    frequency of 0 means "not a word", so such an entry cancels an earlier one and adds nothing.
    """
    words: dict[str, str | None] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        line = " ".join(line.replace("\ufeff", "").split())
        if not line.strip(",;"):
            continue
        if len(line) > MAX_WORD_CHARACTERS:
            raise InputError(
                f"{source_name(path)}:{number}: an entry is longer than {MAX_WORD_CHARACTERS} "
                "characters; write one `word [frequency] [tag]` a line"
            )
        entry = _COLUMNS.fullmatch(line) or _ENTRY.fullmatch(line)
        assert entry is not None
        if entry["frequency"] and float(entry["frequency"]) == 0:
            words.pop(entry["word"], None)
        else:
            words[entry["word"]] = entry["tag"] or None
    return words
