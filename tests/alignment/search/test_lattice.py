from itertools import product

import numpy as np
import pytest

from zh_pipeline.alignment.search.band import band_through
from zh_pipeline.alignment.search.lattice import Gaps, Lattice

GAPS = Gaps(-1.5, -0.4)


def random_lattice(rng):
    rows, columns = rng.integers(1, 6, 2)
    band = band_through(np.array([(rows // 2, columns // 2)]), rows, columns, 0)
    nodes = list(zip(*band.positions(np.arange(band.firsts[-1])), strict=True))
    beads = [
        (i - a, j - b, i, j)
        for (i, j), a, b in product(nodes, (1, 2), (1, 2))
        if (i - a, j - b) in nodes and rng.random() < 0.6
    ]
    top, left, bottom, right = np.array(beads, int).reshape(-1, 4).T
    lattice = Lattice(band, band.nodes(top, left), band.nodes(bottom, right))
    return lattice, nodes, beads, rng.normal(0, 2, len(beads)).astype(np.float32)


def all_paths(nodes, beads, scores, place=(0, 0), last_skip=None):
    if place == nodes[-1]:
        yield [], 0.0
    for skip in (1, 0), (0, 1):
        if (to := (place[0] + skip[0], place[1] + skip[1])) in nodes:
            for rest, score in all_paths(nodes, beads, scores, to, skip):
                yield rest, score + (GAPS.extension if skip == last_skip else GAPS.opening)
    for number, bead in enumerate(beads):
        if bead[:2] == place:
            for rest, score in all_paths(nodes, beads, scores, bead[2:]):
                yield [number, *rest], float(scores[number]) + score


@pytest.mark.parametrize("seed", range(25))
def test_against_every_path(seed):
    lattice, nodes, beads, scores = random_lattice(np.random.default_rng(seed))
    paths = list(all_paths(nodes, beads, scores))
    total = np.logaddexp.reduce([score for _, score in paths])
    expected = np.zeros(len(beads))
    for path, score in paths:
        expected[path] += np.exp(score - total)
    chances, normaliser = lattice.posteriors(scores, GAPS)
    assert normaliser == pytest.approx(total, abs=1e-5)
    np.testing.assert_allclose(chances, expected, atol=1e-5)
    assert lattice.best_path(scores, GAPS).tolist() == max(paths, key=lambda path: path[1])[0]


@pytest.mark.parametrize("seed", range(20))
def test_a_band_is_connected_holds_its_anchors_and_transposes(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(1, 400, 2)
    anchors = np.sort(rng.integers(0, (rows, columns), (rng.integers(4), 2)), axis=0)
    band = band_through(anchors, rows, columns, 2)
    assert (band.lows[0], band.highs[-1]) == (0, columns)
    assert (band.lows[1:] <= band.highs[:-1]).all()
    nodes, turned = (
        set(zip(*b.positions(np.arange(b.firsts[-1])), strict=True))
        for b in (band, band.transposed())
    )
    assert nodes == {(i, j) for j, i in turned}
    assert nodes >= set(map(tuple, anchors))


def test_a_band_with_no_anchors_grows_linearly():
    small, large = (band_through(np.zeros((0, 2), int), n, n, 4).firsts[-1] for n in (1000, 10_000))
    assert large < 11 * small
