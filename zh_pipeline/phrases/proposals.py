"""Propose phrase pairs: constituents of both trees, and their projections through word links."""

import re
from functools import lru_cache

import numpy as np

from zh_pipeline.phrases.constituents import WHOLE
from zh_pipeline.phrases.linking import Links
from zh_pipeline.phrases.projection import project
from zh_pipeline.phrases.sentence import RELATIONS, SYLLABLE, TAGS, Sentence
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold

LONGEST_ZH = 8
"""In words."""
_ALTERNATIVES = 8
_HAN = re.compile(f"[{HAN}]")
_STOPS = frozenset("，。；：！？,;:!?…") | {"...", "……", "——"}
_PARTICLES = frozenset("的 之 地 得 了 着 过 等 吗 呢 吧".split())


def _flags(names: tuple[str, ...], chosen: str) -> np.ndarray:
    return np.isin(names, chosen.split())


_NOMINAL = _flags(TAGS, "NOUN PROPN PART X NUM SYM")
_CLOSES = _NOMINAL | _flags(TAGS, "VERB ADJ ADP")
_OPENS_PREDICATE = _flags(TAGS, "VERB AUX ADV")
_LINKING = _flags(TAGS, "CCONJ SCONJ")
_VERB = _flags(TAGS, "VERB")
_FOLLOWS = _flags(RELATIONS, "clf flat")  # a measure word, or the rest of a name
_MODIFIER = _flags(RELATIONS, "compound amod")


def propose(zh: Sentence, other: Sentence, links: Links) -> np.ndarray:
    """Return rows of spans: each Chinese phrase, with the runs that may translate it."""
    if not len(zh) or not len(other):
        return np.zeros((0, 4), np.int32)
    runs, joined = chinese_phrases(zh, other, links), other.relations == SYLLABLE
    return project(links.chances, runs, other.marks, joined, other.constituents, _ALTERNATIVES)


def chinese_phrases(zh: Sentence, other: Sentence, links: Links) -> np.ndarray:
    """Return the runs worth a pair, from the Chinese tree and the projections of the other."""
    tree = np.ascontiguousarray(zh.constituents[:, : LONGEST_ZH + 1])
    starts, sizes = np.nonzero(other.constituents == WHOLE)
    theirs = np.column_stack([starts, starts + sizes]).astype(np.int32)
    chances = np.ascontiguousarray(links.chances.T)
    projected = project(chances, theirs, zh.marks, np.zeros(len(zh), bool), tree, 1)
    found = tree.copy()
    found[projected[:, 2], projected[:, 3] - projected[:, 2]] |= 4
    starts, sizes = np.nonzero(found)
    kept = _are_phrases(zh, starts, starts + sizes, tree[starts, sizes] == WHOLE)
    return np.column_stack([starts, starts + sizes])[kept].astype(np.int32)


def _are_phrases(
    zh: Sentence, starts: np.ndarray, ends: np.ndarray, is_whole: np.ndarray
) -> np.ndarray:
    """Keep what can stand alone: noun phrases, and a verb with its object or all its dependents."""
    lasts, tags = ends - 1, zh.tags
    stops, particles, han_counts = np.array([_traits(word) for word in zh.words]).T
    clauses, han = np.cumsum(stops), np.cumsum([0, *han_counts])
    hanging = (particles > 0) | _LINKING[tags]
    verbs = np.cumsum([0, *(_VERB[tags] & ~_MODIFIER[zh.relations])])
    is_single = starts == lasts
    is_nominal = _NOMINAL[tags[lasts]]
    has_verb = verbs[ends] > verbs[starts]
    return (
        (clauses[starts] == clauses[lasts])
        & ~(hanging[starts] | hanging[lasts])
        & ~(_FOLLOWS[zh.relations[starts]] & (zh.heads[starts] < starts))
        & (han[ends] - han[starts] > is_single)
        & np.where(is_single | ~is_whole, is_nominal, _CLOSES[tags[lasts]])
        & (is_whole | ~has_verb | _OPENS_PREDICATE[tags[starts]])
    )


@lru_cache(maxsize=20_000)
def _traits(word: str) -> tuple[int, int, int]:
    """Say whether a word ends a clause, whether it is a particle, and how much of it is Han."""
    return word in _STOPS, fold(word) in _PARTICLES, len(_HAN.findall(word))
