"""Describe each sentence by its place, its form and what it shares with the document."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from zh_pipeline.salience.concepts import Concepts, Incidence, run_starts
from zh_pipeline.salience.default.vocabulary import Vocabulary
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.fitness import LEANS_ON_PREVIOUS
from zh_pipeline.text.units import code_points

_MARKS = (",", "、", "“‘《", "(", ":", ";", "?", "!", "0123456789", "我咱", "你您", "他她")
_PATTERNS = tuple(
    re.compile(pattern)
    for pattern in (
        r"[今昨本](?:[天日晚早晨]|\(\d)|\d日",  # news says when at once
        r"[上下中]午|晚间|凌晨|日前|近日",
        r"(?:表示|指出|强调|说|提到|认为|称)[,:]",
        LEANS_ON_PREVIOUS,
        # A definition, as an encyclopaedia opens.
        r"\A[^,(我]{2,20}?(?:\(.{0,90}?\),?|,)?(?:[又亦也简通][称名]|是指?[一位]|位于)",
        r"\A\W*(?:[\d一二三四五六七八九十]+[.、)]|第[一二三四五六七八九十]+[,、])",
    )
)
_LONGEST_KNOWN = 100  # sentences; longer documents are described as if they had this many


class Features(NamedTuple):
    """A matrix with a row a sentence, and the cue words as (sentence, cue number) entries."""

    dense: np.ndarray
    cue_sentences: np.ndarray
    cues: np.ndarray


def concept_weights(bigrams: Incidence, vocabulary: Vocabulary) -> np.ndarray:
    """Weigh a bigram by how many sentences hold it, and down if it is small talk."""
    spokenness = vocabulary.spokenness[vocabulary.rows(bigrams.keys)]
    return np.sqrt(bigrams.spread - 0.9) * (1 - spokenness)


def _place(paragraph: np.ndarray, lengths: np.ndarray) -> list[np.ndarray]:
    n = len(lengths)
    index = np.arange(n)
    opens = run_starts(paragraph)
    paragraph = np.cumsum(opens) - 1
    sizes = np.bincount(paragraph)
    within = index - np.flatnonzero(opens)[paragraph]
    known = len(sizes) > 1
    return [
        index == 0,
        index == 1,
        1 / (1 + index),
        1 / (n - index),
        index == n - 1,
        (np.cumsum(lengths) - lengths) / max(lengths.sum(), 1),
        np.full(n, np.log(min(n, _LONGEST_KNOWN)) - 3),
        np.full(n, known),
        known & opens,
        known & (within == sizes[paragraph] - 1),
        known / (1 + paragraph),
        known / (len(sizes) - paragraph),
        known / sizes[paragraph],
    ]


@cache
def _mark_kinds() -> np.ndarray:
    kinds = np.zeros(0x10000, np.int8)
    for kind, marks in enumerate(_MARKS, 1):
        kinds[code_points(marks)] = kind
    return kinds


def _form(document: Document) -> np.ndarray:
    concepts, n_kinds = document.concepts, len(_MARKS) + 1
    cells = concepts.sentence_of_code * n_kinds + _mark_kinds().take(concepts.codes, mode="clip")
    marks = np.bincount(cells, minlength=len(document) * n_kinds).reshape(-1, n_kinds)[:, 1:]
    found = [[bool(pattern.search(s)) for s in document.folded] for pattern in _PATTERNS]
    return np.vstack([np.log1p(np.minimum(marks.T, 12)), found])


def _sharing(
    bigrams: Incidence, rarity: np.ndarray, paragraph: np.ndarray, first: int
) -> list[np.ndarray]:
    """Values of each (sentence, bigram) entry that say how the rest of the text takes it up."""
    concept, sentence = bigrams.concept, bigrams.sentence
    others = bigrams.spread[concept] - 1
    root, rare = np.sqrt(others), rarity[concept]
    is_last = np.append(bigrams.is_first[1:], True)[: len(concept)]
    paragraphs = bigrams.per_concept(bigrams.is_first | run_starts(paragraph[sentence]))
    in_first = bigrams.per_concept(sentence == first)[concept] * (sentence != first)
    follows = ~bigrams.is_first & ~run_starts(sentence - np.arange(len(sentence)))
    reach = (sentence[is_last] - sentence[bigrams.is_first])[concept] / bigrams.n_sentences
    return [
        root,
        root * rare,
        others > 0,
        (others > 0) * rare**2,
        np.sqrt(paragraphs[concept] - 1) * rare,
        root * rare * bigrams.is_first,
        root * rare * is_last,
        in_first * rare,
        follows * rare,
        reach * rare,
    ]


def _content(
    concepts: Concepts, vocabulary: Vocabulary, paragraph: np.ndarray, first: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give the content measures, and the sentence and number of each cue word."""
    bigrams, characters, trigrams = concepts.bigrams, concepts.ngrams(1), concepts.ngrams(3)
    rows, character_rows = vocabulary.rows(bigrams.keys), vocabulary.rows(characters.keys)
    rarity = vocabulary.rarity[rows]
    values = _sharing(bigrams, rarity, paragraph, first)
    values += [rarity[bigrams.concept], vocabulary.spokenness[rows][bigrams.concept]]
    size = bigrams.per_sentence() + 2
    measures = [bigrams.per_sentence(value) / size for value in values]
    measures.append(size / (concepts.lengths + 2))
    measures.append(np.log(concepts.lengths.clip(4, 250)) - 3.5)
    measures.append(trigrams.per_sentence(np.sqrt(trigrams.spread - 1)[trigrams.concept]) / size)
    for units, weights in ((bigrams, rarity), (characters, vocabulary.rarity[character_rows])):
        weight = weights[units.concept]
        norm = np.sqrt(units.per_sentence(weight**2)) + 1e-3
        unit = weight / norm[units.sentence]
        similarity = units.per_sentence(unit * (units.per_concept(unit)[units.concept] - unit))
        measures.append(similarity / np.sqrt(concepts.n_sentences))
    cues = np.concatenate(
        [
            vocabulary.cues[rows][bigrams.concept],
            vocabulary.cues[character_rows][characters.concept],
        ]
    )
    return np.array(measures), np.concatenate([bigrams.sentence, characters.sentence]), cues


def describe(document: Document, chosen: np.ndarray, vocabulary: Vocabulary) -> Features:
    """Describe the sentences whose indices are `chosen`, as if the others took up no room."""
    ends_line = ["\n" in sentence[len(sentence.rstrip()) :] for sentence in document.sentences]
    paragraph = np.cumsum(ends_line) - ends_line
    content, cue_sentences, cues = _content(document.concepts, vocabulary, paragraph, chosen[0])
    content = content[:, chosen]
    centred = content - content.mean(axis=1, keepdims=True)
    standard = centred / (np.sqrt((centred**2).mean(axis=1, keepdims=True)) + 0.01)
    place = _place(paragraph[chosen], document.concepts.lengths[chosen])
    dense = np.vstack(
        [place, _form(document)[:, chosen], content.clip(max=2), standard.clip(-4, 4)]
    )
    row = np.full(len(document), -1)
    row[chosen] = np.arange(len(chosen))
    cue_rows = row[cue_sentences]
    kept = np.flatnonzero((cues > 0) & (cue_rows >= 0))
    kept = kept[np.argsort(cue_rows[kept], kind="stable")]
    return Features(dense.T.astype(np.float32, order="C"), cue_rows[kept], cues[kept])
