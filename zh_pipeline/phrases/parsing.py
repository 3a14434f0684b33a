"""Turn text into `Sentence` objects, with the project's parsers."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, IS_SPACE, LENGTH, POS
from spacy.language import Language as Pipeline
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

import zh_pipeline
from zh_pipeline.alignment.languages import VIETNAMESE, Language
from zh_pipeline.phrases.sentence import RELATIONS, SYLLABLE, TAGS, Sentence
from zh_pipeline.syntax.vietnamese import load_vietnamese

_BETWEEN = "\n\n"
_BATCH = 200  # sentences in one Doc, since each Doc has a fixed cost
_TAG_OF_POS = np.zeros(max(IDS.values()) + 1, np.int64)
_TAG_OF_POS[[IDS[tag] for tag in TAGS]] = range(len(TAGS))


@cache
def chinese_parser() -> Pipeline:
    """Load the bundled segmenter and parser."""
    return zh_pipeline.load(exclude=["zh_aligner", "zh_phrase_aligner", "zh_salience"])


def parse(nlp: Pipeline, texts: Sequence[str]) -> list[Sentence]:
    """Parse each text."""
    sentences = []
    for first in range(0, len(texts), _BATCH):
        batch = texts[first : first + _BATCH]
        starts = accumulate((len(text) + len(_BETWEEN) for text in batch), initial=0)
        spans = [(start, start + len(text)) for start, text in zip(starts, batch, strict=False)]
        joined = _BETWEEN.join(batch)
        with nlp.memory_zone():
            sentences += sentences_of(nlp(joined), joined, spans)
    return sentences


def parse_translations(language: Language, texts: Sequence[str]) -> list[Sentence]:
    """Cut each text into the lexicon's tokens. Only Vietnamese has a tree."""
    plain = [without_tree(language, text) for text in texts]
    if language is not VIETNAMESE:
        return plain
    return list(map(_by_syllable, parse(load_vietnamese(), texts), plain))


def without_tree(language: Language, text: str) -> Sentence:
    """Cut a text into the lexicon's tokens, and no more."""
    offsets = np.array(language.token_spans(text), np.int32).reshape(-1, 2)
    blank = np.zeros(len(offsets), np.int32)
    return Sentence(text, offsets, blank, blank, np.arange(len(offsets), dtype=np.int32))


def sentences_of(doc: Doc, text: str, spans: Sequence[Sequence[int]]) -> list[Sentence]:
    """Cut stretches, given in characters, out of a parsed `Doc` whose text is `text`."""
    table = doc.to_array([IDX, LENGTH, POS, DEP, HEAD, IS_SPACE]).reshape(-1, 6)  # type: ignore[list-item]
    places = np.flatnonzero(table[:, 5] == 0)
    labels, label_numbers = np.unique(table[places, 3], return_inverse=True)
    relations = np.array([_relation(doc.vocab.strings[label]) for label in labels.tolist()], int)
    starts, lengths, pos, _, steps, _ = table[places].astype(np.int64).T
    heads = places.searchsorted(places + steps)
    columns = np.column_stack(
        [starts, starts + lengths, _TAG_OF_POS[pos], relations[label_numbers], heads]
    )
    sentences = []
    for (start, end), (first, after) in zip(spans, starts.searchsorted(spans), strict=True):
        own = columns[first:after] - (start, start, 0, 0, first)
        outside = np.flatnonzero((own[:, 4] < 0) | (own[:, 4] >= len(own)))
        own[outside, 4] = outside
        sentences.append(Sentence.of_columns(text[start:end], own))
    return sentences


def _relation(label: str) -> int:
    name = label.partition(":")[0].lower()
    return RELATIONS.index(name) if name in RELATIONS else 0


def _by_syllable(words: Sentence, plain: Sentence) -> Sentence:
    if not len(words) or not len(plain):
        return plain
    offsets = plain.offsets
    owners = (words.offsets[:, 0].searchsorted(offsets[:, 0], "right") - 1).clip(0)
    firsts = offsets[:, 0].searchsorted(words.offsets[:, 0], "right") - 1
    opens = np.diff(owners, prepend=-1) > 0
    heads = np.where(opens, firsts[words.heads[owners]], firsts[owners]).clip(0).astype(np.int32)
    relations = np.where(opens, words.relations[owners], SYLLABLE).astype(np.int32)
    return Sentence(words.text, offsets, words.tags[owners], relations, heads)
