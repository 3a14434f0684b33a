"""Word links of parsed sentence pairs, with the evidence that they rest on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.compounds import word_chances, word_starts
from zh_pipeline.alignment.foreign_names import add_name_evidence
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.link_model import link_chances
from zh_pipeline.alignment.links import WordEncoder, link_evidence, with_encoder
from zh_pipeline.phrases.sentence import Sentence


class Links(NamedTuple):
    """The three tables have a row for each Chinese token and a column for each other token."""

    chances: np.ndarray
    evidence: np.ndarray
    """How much likelier than chance the lexicon makes the pair, wherever the tokens stand."""
    likeness: np.ndarray
    """The same by sound, for foreign names."""
    cohesion: np.ndarray
    """For each gap among the other side's tokens, how firmly the two around it make a word."""


def link_sentences(
    lexicon: Lexicon,
    pairs: Sequence[tuple[Sentence, Sentence]],
    encoder: WordEncoder | None = None,
) -> list[Links]:
    """Link the tokens of each pair."""
    language = lexicon.language
    words = [(zh.words, other.spelled(language.canonical)) for zh, other in pairs]
    if encoder is not None and pairs:
        pieces = zip(*(encoder.word_pieces(side) for side in zip(*words, strict=True)), strict=True)
    results = []
    for (zh, other), (evidence, *kinds) in zip(words, link_evidence(lexicon, words), strict=True):
        named = chances = evidence.copy()
        cohesion = np.zeros(len(other) + 1, np.float32)
        if evidence.size:
            add_name_evidence(named, zh, other, lexicon)
            chances = link_chances(named, *kinds)
            if lexicon.compounds:  # syllables and whole words go wrong in different ways
                keys = list(map(language.key, other))
                cohesion[1:-1] = [lexicon.compounds.get(f"{a} {b}", 0) for a, b in pairwise(keys)]
                starts = word_starts(keys, lexicon.compounds)
                chances = (chances + word_chances(named, kinds[0], kinds[1], starts)) / 2
        if encoder is not None:
            chances = with_encoder(named, chances, *next(pieces))
        tables = np.array([chances, evidence, named - evidence], np.float32)
        results.append(Links(tables[0], tables[1], tables[2], cohesion))
    return results
