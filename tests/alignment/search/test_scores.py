import numpy as np
import pytest
from scipy.sparse import csr_array, eye_array

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.search import bags, order
from zh_pipeline.alignment.search.anchors import find_anchors
from zh_pipeline.alignment.search.band import band_through
from zh_pipeline.alignment.search.candidates import SHAPES
from zh_pipeline.alignment.search.habits import learned_habits, usual_habits
from zh_pipeline.alignment.search.lattice import Extents
from zh_pipeline.alignment.search.ratios import Direction
from zh_pipeline.alignment.tokens import Tokens


def tokens(numbers, starts, keys):
    names = list(map(str, range(keys)))
    return Tokens(names, names, np.array(numbers, np.int32), np.array(starts))


def random_direction(rng, segments):
    sides = []
    for _ in range(2):
        starts = np.cumsum([0, *rng.integers(0, 6, segments)])
        sides.append(tokens(rng.integers(0, 9, starts[-1]), starts, 9))
    return Direction(*sides, csr_array(rng.gamma(1, 9, (9, 9)) * (rng.random((9, 9)) < 0.3)))


def block(direction, top, bottom, left, right):
    given, explained, ratios = direction
    rows = given.numbers[given.starts[top] : given.starts[bottom]]
    columns = explained.numbers[explained.starts[left] : explained.starts[right]]
    return ratios.toarray()[np.ix_(rows, columns)]


@pytest.mark.parametrize("seed", range(4))
def test_bag_scores_equal_their_definition(seed):
    direction = random_direction(np.random.default_rng(seed), 16)
    band = band_through(np.array([(n, n) for n in range(0, 16, 2)]), 16, 16, 1)
    scores, share, checked = bags.bag_scores(direction, band, SHAPES), bags._TRANSLATED, 0
    for node, (i, j) in enumerate(zip(*band.positions(np.arange(len(scores))), strict=True)):
        for shape, (a, b) in enumerate(SHAPES):
            if i >= a and band.lows[i - a] <= j - b <= band.highs[i - a]:
                ratios = block(direction, i - a, i, j - b, j)
                expected = np.log(1 - share + share * ratios.sum(axis=0) / (len(ratios) + 1)).sum()
                assert scores[node, shape] == pytest.approx(expected, abs=1e-3)
                checked += 1
    assert checked > 500


@pytest.mark.parametrize("seed", range(4))
def test_order_scores_equal_their_definition(seed):
    direction = random_direction(np.random.default_rng(seed), 9)
    extents = np.array([(0, 4, 0, 5), (2, 9, 4, 8), (0, 9, 0, 9)])
    for score, extent in zip(order.order_scores(direction, *extents.T), extents, strict=True):
        ratios = block(direction, *extent)
        rows, columns = ratios.shape
        offsets = np.subtract.outer(
            np.arange(rows) + 0.5, (np.arange(columns) + 0.5) * rows / columns
        )
        weights = 1 / (1 + (offsets / (order._REACH + order._REACH_PER_WORD * rows)) ** 2)
        support = (weights * ratios).sum(axis=0) / weights.sum(axis=0)
        expected = np.log(1 - order._TRANSLATED + order._TRANSLATED * support).sum()
        assert score == pytest.approx(expected, abs=0.1)  # the code integrates the weights


def test_anchors_jump_a_long_omission():
    words = np.random.default_rng(0).integers(0, 3000, (1000, 8))
    kept = np.r_[0:200, 700:1000]
    zh, other = (tokens(w.ravel(), np.arange(len(w) + 1) * 8, 3000) for w in (words, words[kept]))
    anchors = find_anchors(zh, other, eye_array(3000, format="csr"))
    assert len(anchors) > 450
    assert (kept[anchors[:, 1]] == anchors[:, 0]).all()


def test_a_recurring_name_is_learned_from_the_document(aligner, report):
    zh, en = ([side[bead[n][0]] for bead in report.beads] for n, side in enumerate(report[:2]))
    for place in 1, 5, 9, 12:
        zh[place], en[place] = f"鱷魚：{zh[place]}", f"Zorblax: {en[place]}"
    bitext, ends = Bitext(zh, en, aligner.lexicon), np.arange(len(zh) + 1)
    usual = usual_habits(bitext)
    learned = learned_habits(bitext, usual, Extents(ends[:-1], ends[1:], ends[:-1], ends[1:]))
    cell = bitext.tokens[0].keys.index("鳄鱼"), bitext.tokens[1].keys.index("zorblax")
    assert usual.chances[cell] == 0
    assert learned.chances[cell] > 0.1
