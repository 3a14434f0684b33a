import numpy as np
import pytest

from zh_pipeline.syntax.batching import chunks_by_length, cut_pieces


@pytest.mark.parametrize("seed", range(10))
def test_pieces_are_short_and_chunks_hold_each_item_once(seed):
    rng = np.random.default_rng(seed)
    opens, pauses = rng.random(500) < 0.02, rng.random(500) < 0.05
    opens[0] = True
    bounds = cut_pieces(opens, pauses, longest=20)
    assert set(opens.nonzero()[0]) | {500} <= set(bounds)
    assert 0 < np.diff(bounds).min() <= np.diff(bounds).max() <= 20

    chunks = list(chunks_by_length(bounds, 64))
    assert sorted(np.concatenate([items for items, _ in chunks])) == list(range(500))
    for items, lengths in chunks:
        assert len(lengths) * lengths.max() <= 64
        assert set(items[lengths.cumsum() - lengths]) <= set(bounds)


def test_a_long_sentence_is_cut_after_a_pause():
    opens, pauses = np.arange(30) == 0, np.arange(30) == 13
    assert cut_pieces(opens, pauses, longest=20).tolist() == [0, 14, 30]
