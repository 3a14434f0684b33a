import random
from functools import cache

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from zh_pipeline.alignment.association import Cooccurrences
from zh_pipeline.alignment.classic import gale_church, word_pairs
from zh_pipeline.alignment.classic.joint import Bags, refine, strongest_pairs
from zh_pipeline.alignment.classic.joint_exact import best_splits, split_gains
from zh_pipeline.alignment.tokens import Tokens


def cipher(segments, words, size, seed=0):
    """Two sides in which each word is its own translation."""
    rng = random.Random(seed)
    texts = [[f"w{n}" for n in rng.sample(range(words), size)] for _ in range(segments)]
    return texts, Tokens.of(texts, str)


def test_the_association_measures():
    pair = Cooccurrences(*np.array([[0], [0], [8.0], [10.0], [16.0]]), 80)
    assert pair.information == pytest.approx([2])
    assert pair.t_scores == pytest.approx([6 / 8**0.5])
    table = chi2_contingency([[8, 2], [8, 62]], correction=False, lambda_="log-likelihood")
    assert pair.log_likelihood_ratios == pytest.approx([table.statistic])


@pytest.mark.parametrize("seed", range(10))
def test_gale_church_finds_the_cheapest_path(seed):
    rng = np.random.default_rng(seed)
    zh, en = (np.cumsum([0.0, *rng.integers(5, 90, rng.integers(1, 8))]) for _ in range(2))
    scaled, shapes = zh * en[-1] / zh[-1], list(map(tuple, gale_church.SHAPES))

    def cost(i, j, a, b):
        return gale_church.bead_cost(
            scaled[i] - scaled[i - a], en[j] - en[j - b], shapes.index((a, b))
        )

    @cache
    def cheapest(i, j):
        steps = [cheapest(i - a, j - b) + cost(i, j, a, b) for a, b in shapes if a <= i and b <= j]
        return min(steps, default=0)

    found = sum(
        cost(a.stop, b.stop, len(a), len(b)) for a, b in gale_church.align_by_length(zh, en)
    )
    assert found == pytest.approx(cheapest(len(zh) - 1, len(en) - 1))


@pytest.mark.parametrize("seed", range(3))
def test_exact_gains_equal_a_full_recount(seed):
    texts, zh = cipher(120, 45, 3, seed)
    bags = Bags(zh.bags(), Tokens.of([text[:2] for text in texts], str).bags())
    blocks = [(list(range(n, n + 3)), list(range(n, n + 3))) for n in range(0, 120, 3)]
    before = bags.cooccurrences(blocks).association.sum()
    assert before > 0
    for number, gains, zh_spans, other_spans in split_gains(bags, blocks, [0, 7]):
        for row, column in np.ndindex(gains.shape):
            part = zh_spans[row], other_spans[column]
            rest = [[n for n in blocks[number][side] if n not in part[side]] for side in (0, 1)]
            after = bags.cooccurrences([*blocks[:number], *blocks[number + 1 :], part, rest])
            assert gains[row, column] == pytest.approx(after.association.sum() - before, abs=1e-6)


@pytest.mark.parametrize("splitter", [strongest_pairs, best_splits])
def test_joint_alignment_needs_neither_dictionary_nor_order(splitter):
    texts, zh = cipher(300, 150, 4)
    order = [n - n % 3 + 2 - n % 3 for n in range(300)]  # each paragraph backwards
    bags = Bags(zh.bags(), Tokens.of([texts[n] for n in order], str).bags())
    blocks = refine(bags, [(range(n, n + 3), range(n, n + 3)) for n in range(0, 300, 3)], splitter)
    assert sum(list(b) == [order[n] for n in a] and len(a) == 1 for a, b in blocks) > 270


@pytest.mark.parametrize("name", ["associated_words", "k_vec", "dk_vec", "competitive_linking"])
def test_word_methods_break_a_cipher(name):
    texts, zh = cipher(500, 250, 4)
    other = Tokens.of([text[::-1] for text in texts], str)
    first = getattr(word_pairs, name)(zh, other)[:30]
    assert sum(zh.keys[row] == other.keys[column] for row, column, _ in first) >= 27


@pytest.mark.parametrize("seed", range(5))
def test_warping_distance_is_the_cheapest_matching(seed):
    a, b = np.split(np.random.default_rng(seed).random(9), [4])

    def cheapest(i, j):
        earlier = [cheapest(i - x, j - y) for x, y in ((1, 0), (0, 1), (1, 1)) if x <= i and y <= j]
        return abs(a[i] - b[j]) + min(earlier, default=0)

    assert word_pairs.warping_distance(a, b) == pytest.approx(cheapest(3, 4))
