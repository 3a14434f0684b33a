"""Take the sentences out of a parsed `Doc`, as columns of plain values that outlive it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from zh_pipeline.syntax.transition.n_best import TREES, trees_between
from zh_pipeline.text.wrapping import stands_for_space

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NAMED = ("ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "ENT_TYPE")
_NUMBERED = ("IDX", "LENGTH", "SPACY", "HEAD", "SENT_START", "ENT_IOB")
_INSIDE_ENTITY = 1  # of spaCy's ENT_IOB
_LINE_BREAK = re.compile(r"\r?\n")


class Entity(NamedTuple):
    """A named entity: the words from `first` up to, and not including, `stop`."""

    label: str
    first: int
    stop: int


class RankedTree(NamedTuple):
    """One of a sentence's n best trees, with heads and relations as a `Sentence` has them."""

    score: float  # a natural log probability
    heads: list[int]
    deprels: list[str]


@dataclass(slots=True)
class Sentence:
    """A sentence, with one value a word in each list. Whitespace is never a word."""

    text: str  # as written
    starts: list[int]  # character offsets in the document
    words: list[str]  # as written
    forms: list[str]  # less any line break that wraps the word
    gaps: list[str]  # the whitespace after the word, less any break that stands for nothing
    lemmas: list[str]
    upos: list[str]
    xpos: list[str]
    feats: list[str]
    heads: list[int]  # from 1, and 0 for the root
    deprels: list[str]
    entities: list[Entity]
    indent: str = ""  # whitespace before the sentence that is no earlier word's gap
    comments: Sequence[str] | None = None  # of a sentence that came as CoNLL-U
    misc: Sequence[Sequence[str]] | None = None  # likewise
    trees: Sequence[RankedTree] = ()  # best first, where n-best trees were asked for
    rank: int = 0  # from 1: which of them a copy from `ranked` shows

    def ranked(self) -> list["Sentence"]:
        """Return a copy for each of the n best trees, or else the sentence itself."""
        return [
            replace(self, heads=tree.heads, deprels=tree.deprels, rank=rank)
            for rank, tree in enumerate(self.trees, 1)
        ] or [self]

    @property
    def caption(self) -> str:
        """Say which of the n best trees this is, if any."""
        if not self.rank:
            return ""
        score = self.trees[self.rank - 1].score
        return f"tree {self.rank} of {len(self.trees)}, log probability {score:z.3f}"

    def entity_tags(self) -> list[str]:
        """Return `B-LOC`, `I-LOC`, `O` and so on, one a word."""
        tags = ["O"] * len(self.words)
        for label, first, stop in self.entities:
            tags[first:stop] = [f"B-{label}", *[f"I-{label}"] * (stop - first - 1)]
        return tags

    def unwrapped_text(self) -> str:
        """Return the sentence on one line."""
        return "".join(map(str.__add__, self.forms, self.gaps)).rstrip()


class Document(NamedTuple):
    """A file, a JSONL row or a CoNLL-U sentence. `sentences` may be read only once."""

    id: Any
    sentences: Iterable[Sentence]
    title: str = ""  # shown above it where there are several


def sentences_of(doc: "Doc", offset: int = 0) -> list[Sentence]:
    """Return the sentences of a parsed `Doc` that starts `offset` characters into its document."""
    if not len(doc):
        return []
    table = doc.to_array([*_NAMED, *_NUMBERED]).T
    named = table[: len(_NAMED)].tolist()
    strings = {key: doc.vocab.strings[key] for key in set().union(*named)}
    words, *labels = ([strings[key] for key in column] for column in named)
    starts, lengths, spaced, steps, opens, iob = table[len(_NAMED) :].view("int64").tolist()
    text = "".join(
        [word + " " if space else word for word, space in zip(words, spaced, strict=True)]
    )

    is_space = [word.isspace() for word in words]
    kept = [i for i, space in enumerate(is_space) if not space]
    ends = [starts[i] + lengths[i] for i in kept]
    next_starts = [*(starts[i] for i in kept[1:]), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, next_starts, strict=False)]

    sentences, done = [], 0
    bounds = [0, *(i for i, flag in enumerate(opens) if flag == 1 and i), len(words)]
    for first, stop in pairwise(bounds):
        columns = [column[first:stop] for column in (starts, words, iob, *labels)]
        members: Sequence[int] = range(stop - first)
        if any(is_space[first:stop]):
            members = [i for i in members if not is_space[first + i]]
            if not members:
                continue
            columns = [[column[i] for i in members] for column in columns]
            heads = _heads_among(members, steps[first:stop])
        else:
            heads = [step and i + step for i, step in enumerate(steps[first:stop], 1)]
        own_starts, own_words, own_iob, lemmas, upos, xpos, feats, deprels, types = columns
        count = len(heads)
        sentence = Sentence(
            text=text[own_starts[0] : ends[done + count - 1]],
            starts=[start + offset for start in own_starts],
            words=own_words,
            forms=own_words,
            gaps=gaps[done : done + count],
            lemmas=lemmas,
            upos=upos,
            xpos=xpos,
            feats=["" if value == "_" else value for value in feats],
            heads=heads,
            deprels=_deprels(deprels, heads),
            entities=_entities(types, own_iob) if any(types) else [],
            indent="" if done else text[: own_starts[0]],
        )
        if TREES in doc.user_data:
            sentence.trees = _ranked_trees(doc, first, stop, members)
        if "\n" in sentence.text:
            _unwrap(sentence)
        sentences.append(sentence)
        done += count
    return sentences


def _ranked_trees(doc: "Doc", first: int, stop: int, members: Sequence[int]) -> list[RankedTree]:
    trees = []
    for score, token_heads, deps in trees_between(doc, first, stop):
        heads = _heads_among(members, [head - i for i, head in enumerate(token_heads)])
        trees.append(RankedTree(score, heads, _deprels([deps[i] for i in members], heads)))
    return trees


def _heads_among(members: Sequence[int], steps: list[int]) -> list[int]:
    """Number heads without the whitespace tokens, passing up through any that is a head."""
    numbers = {token: number for number, token in enumerate(members, 1)}
    heads = []
    for token in members:
        head = token + steps[token]
        while head not in numbers and steps[head]:
            head += steps[head]
        heads.append(0 if head == token else numbers.get(head, 0))
    root = heads.index(0) + 1
    return [head or (0 if number == root else root) for number, head in enumerate(heads, 1)]


def _deprels(labels: list[str], heads: list[int]) -> list[str]:
    labels[heads.index(0)] = "root"
    return labels


def _entities(types: list[str], iob: list[int]) -> list[Entity]:
    entities: list[Entity] = []
    for i, label in enumerate(types):
        if label and i and iob[i] == _INSIDE_ENTITY and types[i - 1] == label:
            entities[-1] = Entity(label, entities[-1].first, i + 1)
        elif label:
            entities.append(Entity(label, i, i + 1))
    return entities


def _unwrap(sentence: Sentence) -> None:
    sentence.forms = [
        _LINE_BREAK.sub("", word) if "\n" in word else word for word in sentence.words
    ]
    sentence.lemmas = [
        _LINE_BREAK.sub("", word) if "\n" in word else word for word in sentence.lemmas
    ]
    for i, gap in enumerate(sentence.gaps[:-1]):
        if "\n" in gap:
            end = sentence.starts[i + 1] - sentence.starts[0]
            spaced = stands_for_space(sentence.text, end - len(gap), end)
            sentence.gaps[i] = " " if spaced else _LINE_BREAK.sub("", gap)
