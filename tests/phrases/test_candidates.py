"""The kernels behind candidates and features, against brute force."""

import random
from itertools import combinations

import numpy as np
import pytest

from zh_pipeline.phrases.constituents import HEADED, WHOLE
from zh_pipeline.phrases.measures import measure_side
from zh_pipeline.phrases.projection import project
from zh_pipeline.phrases.selection import closed
from zh_pipeline.phrases.sentence import LONGEST, RELATIONS, Sentence


def sentence(words, heads=None, relations=None):
    ends = np.cumsum([len(word) + 1 for word in words]) - 1
    rows = [
        (end - len(word), end, 0, RELATIONS.index(relation), head)
        for word, end, relation, head in zip(
            words, ends, relations or ["dep"] * len(words), heads or range(len(words)), strict=True
        )
    ]
    return Sentence.of_columns(" ".join(words), np.array(rows))


def projective_heads(start, end, parent, rng):
    if start == end:
        return []
    head = rng.randrange(start, end)
    left, right = ([], [])
    for heads, low, high in (left, start, head), (right, head + 1, end):
        while low < high:
            cut = rng.randint(low + 1, high)
            heads += projective_heads(low, cut, head, rng)
            low = cut
    return [*left, head if parent is None else parent, *right]


@pytest.mark.parametrize("seed", range(25))
def test_a_constituent_is_a_head_with_whole_dependents(seed):
    rng = random.Random(seed)
    heads = projective_heads(0, rng.randint(1, 12), None, rng)
    expected = np.zeros((len(heads), LONGEST + 1), int)
    for start, end in combinations(range(len(heads) + 1), 2):
        inside = range(start, end)
        roots = [n for n in inside if heads[n] not in inside or heads[n] == n]
        needed = {head for n, head in enumerate(heads) if n not in inside and head in inside}
        if len(roots) == 1 and needed <= set(roots):
            expected[start, end - start] = HEADED if needed else WHOLE
    assert (sentence(["w"] * len(heads), heads).constituents == expected).all()


def test_a_constituent_cuts_no_word_and_has_no_mark_at_its_edge():
    words, heads = ["nhà", "máy", "mới", "."], [0, 0, 0, 0]
    tree = sentence(words, heads, ["root", "syllable", "amod", "punct"]).constituents
    assert np.argwhere(tree).tolist() == [[0, 2], [0, 3], [2, 1]]


@pytest.mark.parametrize("seed", range(25))
def test_the_first_projection_is_the_best_run(seed):
    chances = np.random.default_rng(seed).random((4, 9), np.float32) ** 4
    gains = chances[1:3].sum(axis=0) - 0.7 * chances[[0, 3]].sum(axis=0) - 0.15
    best = max(combinations(range(10), 2), key=lambda run: gains[slice(*run)].sum())
    plain, tree = np.zeros(9, bool), np.zeros((9, LONGEST + 1), np.int8)
    found = project(chances, np.array([[1, 3]], np.int32), plain, plain, tree, 8).tolist()
    assert found[:1] == ([[1, 3, *best]] if gains.max() > 0 else [])
    assert len(set(map(tuple, found))) == len(found) <= 8


@pytest.mark.parametrize("seed", range(10))
def test_measures_sum_links_inside_and_outside(seed):
    tables = np.random.default_rng(seed).random((3, 6, 7), np.float32) / 7
    own, ones = sentence(["w"] * 6), np.ones(6, np.float32)
    spans = np.array([[1, 4, 2, 5]], np.int32)
    [row] = measure_side(tables, spans, ones, ones > 1, own.heads, own.constituents)
    beyond = np.delete(tables, range(2, 5), axis=2)
    assert row[2] == pytest.approx(tables[0, 1:4, 2:5].sum() / 3.1, rel=1e-4)
    assert row[3] == pytest.approx(beyond[0, 1:4].sum(), rel=1e-4)
    after = [tables[1, 4, 2:5].max(), beyond[1, 4].max()]
    assert row[-10:-8] == pytest.approx(after)


@pytest.mark.parametrize(
    ("text", "run", "expected"),
    [
        ("世衛 （ WHO ） 說", (0, 3), (0, 4)),
        ("《 聖經 》 研究", (1, 4), (0, 4)),
        ("世衛 （ WHO 總部 ）", (0, 3), None),
        ("hàm ` net ` mới", (0, 3), (0, 4)),
        ("《 聖經 》", (1, 2), (1, 2)),
    ],
)
def test_brackets_are_closed(text, run, expected):
    assert closed(sentence(text.split()), *run) == expected
