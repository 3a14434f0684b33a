"""Link the words of sentence pairs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from zh_pipeline.alignment import link_model
from zh_pipeline.alignment.compounds import word_chances, word_starts
from zh_pipeline.alignment.foreign_names import add_name_evidence
from zh_pipeline.alignment.hmm import both_posteriors
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.table import compiled_form, look_up
from zh_pipeline.alignment.tokens import number_tokens
from zh_pipeline.errors import InputError

MOST_TOKENS = 2000
"""On one side of a pair."""

_THRESHOLD, _ENCODER_THRESHOLD = 0.44, 0.35
_CHARACTER_SHARE = 0.45
_ENCODER_SHARE = 0.6
_TEMPERATURE = 0.045  # on cosines

Pieces = tuple[np.ndarray, np.ndarray]
TokenPair = tuple[Sequence[str], Sequence[str]]


class Link(NamedTuple):
    """A Chinese token and a token of the translation, by their numbers."""

    zh: int
    other: int
    score: float


class WordEncoder(Protocol):
    """Anything that gives comparable vectors for the pieces of words in both languages."""

    def word_pieces(self, sentences: Sequence[Sequence[str]]) -> list[Pieces]:
        """Return, for each sentence, each piece's vector and the token that it is part of."""


def check_size(pair: TokenPair) -> None:
    """Refuse what is a document rather than a sentence."""
    if max(map(len, pair)) > MOST_TOKENS:
        raise InputError(f"a side has over {MOST_TOKENS:,} tokens; align its sentences first")


def link_words(
    lexicon: Lexicon, pairs: Sequence[TokenPair], encoder: WordEncoder | None = None
) -> list[list[Link]]:
    """Return each pair's links, in the order of the Chinese tokens."""
    for pair in pairs:
        check_size(pair)
    threshold = _THRESHOLD if encoder is None else _ENCODER_THRESHOLD
    results = []
    for scores in link_scores(lexicon, pairs, encoder):
        rows, columns = np.nonzero(scores > threshold)
        kept = scores[rows, columns].round(3).tolist()
        results.append(list(map(Link, rows.tolist(), columns.tolist(), kept)))
    return results


def link_scores(
    lexicon: Lexicon, pairs: Sequence[TokenPair], encoder: WordEncoder | None = None
) -> Iterator[np.ndarray]:
    """Yield, for each pair, a score from 0 to 1 for each Chinese token and each other token."""
    if encoder is not None:
        other_sides = [list(map(lexicon.language.canonical, other)) for _, other in pairs]
        zh_pieces = encoder.word_pieces([zh for zh, _ in pairs])
        pieces = zip(zh_pieces, encoder.word_pieces(other_sides), strict=True)
    found = link_evidence(lexicon, pairs)
    for (zh, other), (evidence, zh_kinds, kinds) in zip(pairs, found, strict=True):
        if lexicon.compounds and evidence.size:
            add_name_evidence(evidence, zh, other, lexicon)
            starts = word_starts(list(map(lexicon.language.key, other)), lexicon.compounds)
            scores = word_chances(evidence, zh_kinds, kinds, starts)
        else:
            scores = link_model.link_chances(evidence, zh_kinds, kinds)
        yield scores if encoder is None else with_encoder(evidence, scores, *next(pieces))


def link_evidence(
    lexicon: Lexicon, pairs: Sequence[TokenPair]
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield, for each pair, how much likelier each token makes each other, and their kinds."""
    zh, other = number_tokens((a for a, _ in pairs), (b for _, b in pairs), lexicon.language)
    table = look_up(lexicon, zh, other)
    chances = table.mixed(_CHARACTER_SHARE)
    chances.data /= table.other_frequencies[chances.indices]
    entries = compiled_form(chances)
    zh_kinds = np.array([link_model.zh_kind(key) for key in zh.keys], np.int8)
    kinds = np.array(
        [link_model.other_kind(form, lexicon.language) for form in other.forms], np.int8
    )
    by_key = np.zeros(len(other.keys))
    for pair in range(len(pairs)):
        rows = zh.numbers[zh.starts[pair] : zh.starts[pair + 1]]
        columns = other.numbers[other.starts[pair] : other.starts[pair + 1]]
        evidence = link_model.pair_evidence(rows, columns, *entries, zh_kinds, kinds, by_key)
        yield evidence, zh_kinds[rows], kinds[columns]


def with_encoder(
    evidence: np.ndarray, chances: np.ndarray, zh: Pieces, other: Pieces
) -> np.ndarray:
    """Match pieces both ways (Dou and Neubig 2021), then let lexicon and position weigh in."""
    (zh_vectors, zh_owners), (other_vectors, other_owners) = zh, other
    if not len(zh_owners) or not len(other_owners):
        return chances
    if zh_owners[-1] + 1 < chances.shape[0] or other_owners[-1] + 1 < chances.shape[1]:
        return chances  # the pair is longer than the encoder reads
    norms = np.outer(np.linalg.norm(zh_vectors, axis=1), np.linalg.norm(other_vectors, axis=1))
    weights = np.exp((zh_vectors @ other_vectors.T / norms).astype(np.float64) / _TEMPERATURE)
    by_piece = weights / np.sqrt(np.outer(weights.sum(axis=1), weights.sum(axis=0)))
    matches = np.zeros(evidence.shape)
    np.maximum.at(matches, np.ix_(zh_owners, other_owners), by_piece)
    one_way, other_way = both_posteriors(evidence**0.3 * (30 * matches + 0.01))
    encoded = np.sqrt(np.sqrt(one_way * other_way) * matches)
    return _ENCODER_SHARE * encoded + (1 - _ENCODER_SHARE) * chances
