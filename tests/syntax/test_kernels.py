from itertools import product

import numpy as np
import pytest

from zh_pipeline.syntax.kernels import eisner, viterbi


def projective_trees(n):
    for heads in product(range(n), repeat=n):
        roots = [i for i, head in enumerate(heads) if head == i]
        if len(roots) != 1:
            continue
        ancestors = []
        for node in range(n):
            path = {node}
            for _ in range(n):
                node = heads[node]
                path.add(node)
            ancestors.append(path)
        spans = ((h, k) for d, h in enumerate(heads) for k in range(min(d, h), max(d, h) + 1))
        if all(roots[0] in path for path in ancestors) and all(h in ancestors[k] for h, k in spans):
            yield heads


@pytest.mark.parametrize("seed", range(5))
def test_eisner_equals_brute_force(seed):
    rng = np.random.default_rng(seed)
    lengths = rng.permutation([1, 2, 3, 4, 5, 5])
    scores = rng.normal(size=(lengths.sum(), 5)).astype(np.float32)
    found = np.split(eisner(scores, lengths), lengths.cumsum()[:-1])
    for heads, arcs in zip(found, np.split(scores, lengths.cumsum()[:-1]), strict=True):
        rows = range(len(arcs))
        assert tuple(heads) == max(projective_trees(len(arcs)), key=lambda t: arcs[rows, t].sum())


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_equals_brute_force(seed):
    rng = np.random.default_rng(seed)
    allowed = rng.random((4, 4)) < 0.6
    allowed[0, 0] = True
    lengths = rng.permutation([1, 2, 4, 5])
    scores = rng.normal(size=(lengths.sum(), 4)).astype(np.float32)
    found = np.split(viterbi(scores, lengths, allowed), lengths.cumsum()[:-1])
    for path, table in zip(found, np.split(scores, lengths.cumsum()[:-1]), strict=True):
        paths = [p for p in product(range(4), repeat=len(table)) if allowed[(0, *p), (*p, 0)].all()]
        assert tuple(path) == max(paths, key=lambda p: table[range(len(p)), p].sum())
