"""The Asian Language Treebank, and which of its lines each step may see."""

import re
from pathlib import Path

from zh_pipeline.training.alignment import vietnamese

TextPair = tuple[str, str]

# Lines of ALT train. Nothing that mines the second half in the BLEU test has learned from it.
TRAIN, DEV = slice(4600), slice(4600, 5000)
LEXICON = slice(5000, 9021)
"""All that the lexicon sees which describes TRAIN and DEV, so that they look like new text."""
FIRST_HALF, SECOND_HALF = slice(9021), slice(9021, None)

_SPACE_INSIDE_MARKS = re.compile(r" (?=[,.;:!?%)\]](?: |$))|(?<=[(\[]) ")
_QUOTATION = re.compile(r'" ([^"]*?) "')
_FIRST_LETTER = re.compile(r"^\W*\w")


def read_alt(corpora: Path, split: str = "train") -> list[TextPair]:
    """Read `train` or `test` in file order, in which each article's lines are together."""
    pairs = vietnamese.read_alt(corpora, split)
    return [(zh, as_written(vi)) for zh, vi in pairs] if split == "train" else pairs


def as_written(tokenised: str) -> str:
    """Undo the spaces around marks, and the small first letter, that ALT train comes with."""
    text = _QUOTATION.sub(r'"\1"', _SPACE_INSIDE_MARKS.sub("", tokenised))
    return _FIRST_LETTER.sub(lambda match: match[0].upper(), text)
