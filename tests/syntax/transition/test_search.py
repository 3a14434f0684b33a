"""The oracle, the beam and pseudo-projective trees, against every tree of a few words."""

import zlib
from functools import cache
from itertools import product

import numpy as np
import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.syntax.transition import arc_standard as system
from zh_pipeline.syntax.transition.beam import search_trees
from zh_pipeline.syntax.transition.guide import guided
from zh_pipeline.syntax.transition.projective import is_projective, lift, lower
from zh_pipeline.syntax.transition.search_settings import Search

N_ACTIONS = 7  # ROOT and two relations


def ancestors(heads, word):
    path = [word]
    while heads[path[-1]] not in path:
        path.append(heads[path[-1]])
    return path


@cache
def all_trees(n):
    return [
        list(heads)
        for heads in product(range(n), repeat=n)
        if len(roots := [w for w in range(n) if heads[w] == w]) == 1
        and all(roots[0] in ancestors(heads, w) for w in range(n))
    ]


def has_no_gap(heads):
    yields = ([w for w in range(len(heads)) if h in ancestors(heads, w)] for h in set(heads))
    return all(words[-1] - words[0] + 1 == len(words) for words in yields)


def labelled_trees(n):
    for heads in filter(has_no_gap, all_trees(n)):
        for relations in product(*([0] if h == w else [1, 2] for w, h in enumerate(heads))):
            yield heads, list(relations)


def derive(heads, relations):
    lengths = np.array([len(heads)])
    nodes = system.start(lengths)
    system.follow_oracle(nodes, np.array(heads), np.array(relations), lengths)
    return nodes


def scorer(seed):
    """Random scores that depend on all that a network is shown, and on nothing else."""

    def score(items, states):
        rows = [np.append(items[state[:3]], state[3:]) for state in states]
        seeds = [[seed, zlib.crc32(row.tobytes())] for row in rows]
        return np.array([np.random.default_rng(s).normal(0, 2, N_ACTIONS) for s in seeds])

    return score


def total_of(score, heads, relations):
    nodes = derive(heads, relations)
    states, actions = nodes[2:, system.PREVIOUS].astype(np.int64), nodes[2:, system.ACTION]
    legal = system.legal_actions(nodes, states, N_ACTIONS)
    odds = np.exp(score(*system.describe(nodes, states))) * legal
    return np.log(odds[np.arange(len(states)), actions] / odds.sum(1)).sum()


def found(score, lengths, search):
    results = search_trees(score, np.array(lengths), N_ACTIONS, search)
    return [{str(tree.tolist()): total for total, tree in trees} for trees in results]


def test_the_papers_example():
    actions = derive([2, 0, 2, 2], [1, 2, 0, 2])[2:, system.ACTION].tolist()
    shift, left_1, right_2, root = 0, 3, 6, 2
    assert actions == [shift, shift, right_2, shift, left_1, shift, right_2, root]


@pytest.mark.parametrize("n", range(1, 7))
def test_the_oracle_rebuilds_every_projective_tree_and_refuses_any_other(n):
    for heads in all_trees(n):
        relations = [0 if head == word else 1 + word for word, head in enumerate(heads)]
        assert is_projective(heads) == has_no_gap(heads)
        if has_no_gap(heads):
            nodes = derive(heads, relations)
            assert system.read_tree(nodes, len(nodes) - 1, n).tolist() == [heads, relations]
        else:
            with pytest.raises(ValueError, match="not projective"):
                derive(heads, relations)


def test_an_item_holds_chen_and_mannings_dependents():
    nodes = derive([1, 3, 3, 3, 3, 3, 5], [1, 2, 3, 0, 4, 5, 6])
    word, *columns = nodes[-2, : system.BELOW].tolist()
    assert [w - 2 for w in (word, *columns[:6])] == [3, 1, 2, 0, 5, 4, 6]
    assert [relation - 1 for relation in columns[6:]] == [2, 3, 1, 5, 4, 6]


@pytest.mark.parametrize(("n", "seed"), [(1, 0), (2, 0), (3, 0), (3, 1), (4, 0), (4, 1)])
def test_a_wide_beam_equals_brute_force(n, seed):
    score = scorer(seed)
    expected = {str(list(tree)): total_of(score, *tree) for tree in labelled_trees(n)}
    assert np.exp(list(expected.values())).sum() == pytest.approx(1)

    (ranked,) = found(score, [n], Search(256, 256, N_ACTIONS))
    assert ranked == pytest.approx(expected, abs=1e-4)
    assert list(ranked) == sorted(expected, key=expected.get, reverse=True)
    (best,) = found(score, [n], Search(256, None, N_ACTIONS))
    assert next(iter(best)) == max(expected, key=expected.get)


def test_pruning_below_the_greedy_tree_changes_nothing_and_the_beam_beats_it():
    lengths = [9, 1, 7, 12, 2, 8, 8]
    searches = Search(), Search(10), Search(10, 10)
    greedy, pruned, whole = (
        [next(iter(trees.items())) for trees in found(scorer(0), lengths, search)]
        for search in searches
    )
    assert pruned == whole
    gains = [wide[1] - narrow[1] for wide, narrow in zip(pruned, greedy, strict=True)]
    assert min(gains) >= 0 < max(gains)


def test_a_strong_guide_leads_to_its_own_tree():
    trees = list(filter(has_no_gap, all_trees(5)))
    heads = np.concatenate([np.array(tree) + 5 * i for i, tree in enumerate(trees)])
    results = search_trees(
        guided(scorer(0), heads, 100), np.full(len(trees), 5), N_ACTIONS, Search()
    )
    assert [next(candidates)[1][0].tolist() for candidates in results] == trees


@pytest.mark.parametrize("n", [3, 4, 5])
def test_lifting_makes_any_tree_projective_and_lowering_mostly_undoes_it(n):
    relations, restored = [f"r{word}" for word in range(n)], []
    for heads in all_trees(n):
        lifted = lift(heads, relations)
        assert has_no_gap(lifted[0])
        lowered, plain = lower(*lifted)
        assert lowered in all_trees(n)
        assert plain == relations
        if sum(a != b for a, b in zip(heads, lifted[0], strict=True)) <= 1:
            assert lowered == heads
        restored.append(lowered == heads)
    assert np.mean(restored) > 0.9


@pytest.mark.parametrize("settings", [{"beam": 0}, {"beam": 257}, {"beam": 2, "n_best": 3}])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(InputError):
        Search(**settings)
