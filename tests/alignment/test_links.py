from itertools import product

import numpy as np
import pytest

from zh_pipeline.alignment import hmm
from zh_pipeline.alignment.links import MOST_TOKENS, link_words
from zh_pipeline.errors import InputError


def linked(aligner, zh, en):
    zh, en = aligner.tokenize(zh, en)
    return {(zh[link.zh], en[link.other]) for link in next(aligner.link([(zh, en)]))}


@pytest.mark.parametrize("seed", range(5))
def test_posteriors_equal_the_sum_over_all_alignments(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(1, 5), rng.integers(1, 7)
    ratios, expected, total = rng.gamma(0.5, 5, (rows, columns)), np.zeros((rows, columns)), 0
    for sources in product([None, *range(columns)], repeat=rows):
        weight, place = 1.0, 0
        for row, source in enumerate(sources):
            if source is None:
                weight *= hmm.UNLINKED
                continue
            jump = dict(enumerate(hmm._JUMPS, -hmm._BACK)).get(source - place, 0)
            weight *= (1 - hmm.UNLINKED) * (jump + hmm._ANYWHERE / columns) * ratios[row, source]
            place = source
        total += weight
        for row, source in enumerate(sources):
            if source is not None:
                expected[row, source] += weight
    np.testing.assert_allclose(hmm.source_posteriors(ratios), expected / total, rtol=1e-8)


def test_links_cross_and_leave_articles_alone(aligner):
    found = linked(
        aligner, "老師昨天在學校買了書。", "The teacher bought the books at school yesterday."
    )
    assert found >= {("老師", "teacher"), ("昨天", "yesterday"), ("買", "bought"), ("。", ".")}
    assert not {word.lower() for _, word in found} & {"the"}


def test_names_numbers_and_latin_words_need_no_lexicon(aligner):
    found = linked(
        aligner,
        ["陳清揚", "依", "第三十一條", "向", "Zorblax", "借", "1500萬", "元"],
        "From Zorblax , under Article 31 , Chen Qingyang borrowed 15 million".split(),
    )
    assert found >= {
        ("陳清揚", "Qingyang"),
        ("第三十一條", "31"),
        ("Zorblax", "Zorblax"),
        ("1500萬", "15"),
    }


def test_a_pair_is_linked_alike_alone_and_among_others(aligner, report):
    pairs = [aligner.tokenize(report.zh[zh[0]], report.en[en[0]]) for zh, en in report.beads]
    together = [[link[:2] for link in links] for links in aligner.link(pairs)]
    assert together == [[link[:2] for link in next(aligner.link([pair]))] for pair in pairs]


def test_empty_sides_and_tokens(aligner):
    pairs = [([], []), (["貓"], []), ([], ["cat"]), (["", " ", "貓"], ["", " ", "cat"])]
    *empty, last = aligner.link(pairs)
    assert empty == [[], [], []]
    assert (2, 2) in [link[:2] for link in last]


def test_a_whole_document_is_refused(aligner):
    with pytest.raises(InputError, match="align its sentences first"):
        next(aligner.link([(["貓"] * (MOST_TOKENS + 1), ["cat"])]))


def test_an_encoder_links_what_the_lexicon_does_not_know(aligner):
    meanings = {"甲甲": 0, "乙乙": 1, "丙丙": 2, "zork": 2, "blarg": 1, "quux": 0}

    class OneHot:
        def word_pieces(self, sentences):
            return [(np.eye(3)[[meanings[w] for w in s]], np.arange(len(s))) for s in sentences]

    pairs = [(["甲甲", "乙乙", "丙丙"], ["zork", "blarg", "quux"])]
    [links] = link_words(aligner.lexicon, pairs, OneHot())
    assert [link[:2] for link in links] == [(0, 2), (1, 1), (2, 0)]
    assert (0, 2) not in [link[:2] for link in link_words(aligner.lexicon, pairs)[0]]
