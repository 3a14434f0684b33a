"""Each baseline on a case small enough to work out on paper. conftest.py gives the background."""

from math import log, sqrt

import numpy as np
import pytest
from pytest import approx

from zh_pipeline.errors import InputError
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.paper.background import background_of
from zh_pipeline.salience.paper.bag import random_walk
from zh_pipeline.salience.paper.likelihood import RM, ULM
from zh_pipeline.salience.paper.okapi import BM25, TWIDF
from zh_pipeline.salience.paper.vector_space import LSA, MMR, MRW, VSM, Lead


def test_background(store):
    background = background_of(store)
    assert background.probability(["a", "unseen"]) == approx([2 / 9, 1 / 9])
    assert background.idf(["a", "unseen"]) == approx([log(2), log(6)])
    assert background.log_probability(["a", "b"]) == approx(log(2 / 9 * (0.6 + 0.4 * 2 / 9)))
    assert background.log_probability(["b", "a"]) == approx(log(2 / 9 * 0.4 * 2 / 9))


def test_lead_starts_again_in_each_source():
    assert Lead()(Document("abcde", source_sizes=[3, 0, 2])) == approx([1, 1 / 2, 1 / 3, 1, 1 / 2])


def test_vsm(document):
    # D = (a 2, b 1, c 1), of length √6.
    assert VSM()(document("a b", "a", "c")) == approx([3 / sqrt(12), 2 / sqrt(6), 1 / sqrt(6)])


def test_vsm_weighs_by_idf(document):
    assert VSM()(document("a", "unseen")) == approx(np.log([2, 6]) / np.hypot(log(2), log(6)))


def test_mmr_puts_the_new_before_the_similar(document):
    # "a" is closer to the document than "c" is, but has a cosine of 1/√2 with the first choice.
    expected = [3 / sqrt(12) / 2, (2 / sqrt(6) - 1 / sqrt(2)) / 2, 1 / sqrt(6) / 2]
    assert MMR(weight=0.5)(document("a b", "a", "c")) == approx(expected)


def test_lsa(document):
    # The singular values are √3 for a, √2 for b and 1 for c; D is (3, 2) along the first two.
    scores = LSA(dimensions=2)(document("a", "a", "a", "b", "b", "c"))
    assert scores == approx([3 / sqrt(13)] * 3 + [2 / sqrt(13)] * 2 + [0])


def test_mrw(document):
    # A star: each leaf has x = 1/6 + y/4, the hub y = 1/6 + x, so x = 5/18.
    assert MRW(damping=0.5)(document("a", "a b", "b")) == approx([5 / 18, 8 / 18, 5 / 18])


@pytest.mark.parametrize("seed", range(5))
def test_the_walk_matches_its_explicit_matrix(seed):
    rng = np.random.default_rng(seed)
    vectors = rng.random((9, 12)) * (rng.random((9, 12)) < 0.2)
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    edges = units @ units.T * (1 - np.eye(9))
    edges[edges.sum(axis=1) == 0] = 1
    moves = edges / edges.sum(axis=1, keepdims=True)
    expected = np.linalg.solve(np.eye(9) - 0.85 * moves.T, np.full(9, 0.15 / 9))
    assert random_walk(vectors, 0.85) == approx(expected, abs=1e-7)


def test_ulm(document):
    # D = (a 2, b 1), and half of P(w|BG) is 1/9.
    expected = [3 * log(1 / 4 + 1 / 9), 2 * log(1 / 2 + 1 / 9) + log(1 / 9)]
    assert ULM(weight=0.5)(document("a b", "a")) == approx(expected)


def test_rm_credits_a_sentence_with_what_it_retrieves(document):
    # "a" retrieves "a b", so P(·|S) = (a 3/4, b 1/4). "c" retrieves "c d", and d is not in D.
    with_partner = log(3 / 8 + 1 / 9) + log(1 / 8 + 1 / 9) + log(1 / 9)
    alone = log(3 / 8 + 1 / 9) + 2 * log(1 / 9)
    assert RM()(document("a", "b", "c")) == approx([with_partner, with_partner, alone])


def test_bm25(document):
    # The mean length is 2, so k1(1 − b + b·|S|/2) is 2.75 for three words and 1.25 for one.
    first = 3 * (2 * 3 / (2 + 2.75)) + 1 * (3 / (1 + 2.75))
    second = 3 * (3 / (1 + 1.25))
    assert BM25(k1=2)(document("a a b", "a")) == approx([first * log(2), second * log(2)])


def test_tw_idf_counts_different_predecessors(document):
    # In the first sentence b and c lead into a; only a leads into c, and nothing into b.
    first = 3 * (2 * 3 / (2 + 2)) + 2 * (3 / (1 + 2))
    scores = TWIDF(k1=2, b=0)(document("b a c a c", "a"))
    assert scores == approx([first * log(2), 0])


def test_a_weight_that_leaves_no_smoothing_is_refused():
    with pytest.raises(InputError, match="between 0 and 1"):
        ULM(weight=1)
