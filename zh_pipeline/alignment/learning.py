"""Improve a lexicon with sentence pairs or a glossary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array

from zh_pipeline.alignment.estimation import count_links
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.table import UNSEEN_FREQUENCY, look_up, sparse
from zh_pipeline.alignment.tokens import number_tokens, other_words, zh_key, zh_words
from zh_pipeline.alignment.words import is_word

_LONGEST_SEGMENT = 150  # in words; longer pairs teach little and cost much
_LONGEST_TERM = 8
_TERM_SIGHTINGS = 400.0
_TERM_FREQUENCY = 1e-5
_LEXICON_WEIGHT = 4.0
LEAST_CHANCE = 0.002


@dataclass
class Evidence:
    """How often Chinese words were seen, and how often with each translation."""

    zh_words: list[str]
    zh_counts: np.ndarray
    other_words: list[str]
    other_counts: np.ndarray
    links: csr_array


def improve(lexicon: Lexicon, pairs: Sequence[tuple[str, str]]) -> Lexicon:
    """Return a lexicon that has learned from Chinese texts and their translations.

    A short pair with no punctuation is taken as a term, and becomes a word of the lexicon.
    """
    language = lexicon.language
    terms: dict[str, list[str]] = {}
    sentences = []
    for zh, other in pairs:
        words = [
            word for word in other_words(language.canonical(other), language) if word[-1].isalnum()
        ]
        if is_word(zh_key(zh)) and 0 < len(words) <= _LONGEST_TERM:
            content = [word for word in words if word.lower() not in language.function_words]
            terms.setdefault(zh_key(zh), []).extend(map(language.key, content or words))
        else:
            sentences.append((zh, other))
    if terms:
        lexicon = absorb(lexicon, [_term_evidence(terms)])
        frequencies = lexicon.zh_frequencies.copy()
        rows = [lexicon.zh_index[term] for term in terms]
        frequencies[rows] = np.maximum(frequencies[rows], _TERM_FREQUENCY)
        lexicon = replace(lexicon, zh_frequencies=frequencies)
    return absorb(lexicon, [sentence_evidence(lexicon, sentences)]) if sentences else lexicon


def _term_evidence(terms: dict[str, list[str]]) -> Evidence:
    columns: dict[str, int] = {}
    entries = [
        (row, columns.setdefault(key, len(columns)), _TERM_SIGHTINGS / len(keys))
        for row, keys in enumerate(terms.values())
        for key in keys
    ]
    links = sparse(entries, (len(terms), len(columns)))
    sightings = np.full(len(terms), _TERM_SIGHTINGS)
    return Evidence(list(terms), sightings, list(columns), links.sum(axis=0), links)


def sentence_evidence(lexicon: Lexicon, pairs: Sequence[tuple[str, str]]) -> Evidence:
    """Link the words of sentence pairs, and count the links."""
    cut = [(zh_words(zh, lexicon), other_words(other, lexicon.language)) for zh, other in pairs]
    cut = [pair for pair in cut if max(map(len, pair)) <= _LONGEST_SEGMENT]
    zh, other = number_tokens((a for a, _ in cut), (b for _, b in cut), lexicon.language)
    table = look_up(lexicon, zh, other)
    links = count_links(zh, other, table.mixed(), table.other_frequencies)
    return Evidence(zh.keys, zh.counts, other.keys, other.counts, links)


def absorb(lexicon: Lexicon, evidence: Sequence[Evidence]) -> Lexicon:
    """Mix evidence into a lexicon, adding the words that it lacks.

    Each body of evidence weighs as the square root of a word's count in it, so that a large one
    does not drown the word's other senses.
    """
    zh_index, other_index = dict(lexicon.zh_index), dict(lexicon.other_index)
    entries, masses = [], []
    for body in evidence:
        links = body.links.tocoo()
        kept = links.data > np.maximum(0.5, LEAST_CHANCE * body.zh_counts[links.row])
        kept &= np.array([not word[0].isdigit() for word in body.zh_words], bool)[links.row]
        weights = np.sqrt(body.zh_counts)
        for row, column, count in zip(
            links.row[kept], links.col[kept], links.data[kept], strict=True
        ):
            zh_row = zh_index.setdefault(body.zh_words[row], len(zh_index))
            other_column = other_index.setdefault(body.other_words[column], len(other_index))
            entries.append((zh_row, other_column, (count - 0.4) / weights[row]))
        masses += [
            (zh_index[w], m) for w, m in zip(body.zh_words, weights, strict=True) if w in zh_index
        ]
    shape = len(zh_index), len(other_index)
    totals = np.full(shape[0], _LEXICON_WEIGHT)
    for row, mass in masses:
        totals[row] += mass
    translations, meanings = lexicon.translations.copy(), lexicon.meanings.copy()
    translations.resize(shape)
    meanings.resize(shape)
    mixed = diags_array(1 / totals) @ (_LEXICON_WEIGHT * translations + sparse(entries, shape))
    return replace(
        lexicon,
        zh_words=list(zh_index),
        zh_frequencies=_padded(lexicon.zh_frequencies, shape[0]),
        other_words=list(other_index),
        other_frequencies=_padded(lexicon.other_frequencies, shape[1]),
        translations=mixed.tocsr().astype(np.float32),
        meanings=meanings,
    )


def _padded(frequencies: np.ndarray, size: int) -> np.ndarray:
    return np.pad(frequencies, (0, size - len(frequencies)), constant_values=UNSEEN_FREQUENCY)
