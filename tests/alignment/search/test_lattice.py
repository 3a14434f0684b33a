from itertools import product

import numpy as np
import pytest

from zh_pipeline.alignment.search.band import band_through
from zh_pipeline.alignment.search.lattice import Gaps, Lattice

GAPS = Gaps(-1.5, -0.4)


def random_lattice(rng):
    rows, columns = rng.integers(1, 6, 2)
    band = band_through(np.zeros((0, 2), int), rows, columns, 1)
    beads = [
        (i - a, j - b, i, j)
        for i, j, a, b in product(range(rows + 1), range(columns + 1), (1, 2), (1, 2))
        if i >= a and j >= b and rng.random() < 0.6
    ]
    top, left, bottom, right = np.array(beads, int).reshape(-1, 4).T
    lattice = Lattice(band, band.nodes(top, left), band.nodes(bottom, right))
    return lattice, beads, rng.normal(0, 2, len(beads)).astype(np.float32), (rows, columns)


def all_paths(beads, scores, place, end):
    def skipping(to):
        sizes = (to[0] - place[0], to[1] - place[1])
        return sum(GAPS.opening + GAPS.extension * (size - 1) for size in sizes if size)

    yield [], skipping(end)
    for number, bead in enumerate(beads):
        if bead[0] >= place[0] and bead[1] >= place[1]:
            for rest, score in all_paths(beads, scores, bead[2:], end):
                yield [number, *rest], skipping(bead[:2]) + float(scores[number]) + score


@pytest.mark.parametrize("seed", range(25))
def test_against_every_path(seed):
    lattice, beads, scores, end = random_lattice(np.random.default_rng(seed))
    paths = list(all_paths(beads, scores, (0, 0), end))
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
