"""Write the text phrase table of the Moses decoder."""

from collections.abc import Iterable, Iterator

from zh_pipeline.errors import InputError
from zh_pipeline.phrases.probabilities import ScoredPhrase, score_phrases
from zh_pipeline.phrases.results import Mined, Words, WordsAndLinks

# As Moses' own tokenizer escapes them. A space would part a token, and a control ends a line.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;"}
    | {"[": "&#91;", "]": "&#93;"}
    | {chr(code): f"&#{code};" for code in (*range(33), 0x85, 0x2028, 0x2029)}
)


def moses_lines(documents: Iterable[Mined]) -> Iterator[str]:
    """Give `zh ||| other ||| four scores ||| links ||| counts`, in the order of `LC_ALL=C sort`."""
    yield from sorted(map(_line, score_phrases(_occurrences(documents))))


def _occurrences(documents: Iterable[Mined]) -> Iterator[WordsAndLinks]:
    languages = set()
    for mined in documents:
        for pair in mined.pairs:
            languages.add(mined.language)
            yield pair.words
        if len(languages) > 1:
            raise InputError("a Moses table is for one language; mine English and Vietnamese apart")


def _line(entry: ScoredPhrase) -> str:
    zh, other, links = entry.phrase
    scores = " ".join(f"{score:.6g}" for score in entry.scores)
    points = " ".join(f"{row}-{column}" for row, column in links)
    counts = " ".join(map(str, entry.counts))
    return " ||| ".join([_escaped(zh), _escaped(other), scores, points, counts]) + "\n"


def _escaped(words: Words) -> str:
    return " ".join(word.translate(_ESCAPES) for word in words)
