"""Floors under the figures of docs/phrase-methods.md."""

import pytest

from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.training.phrases import evaluation


def test_xquad(corpora):
    miner, rows = Miner(), evaluation.read_xquad(corpora)
    mined = list(miner.mine_all((row["zh"], row["vi"]) for row in rows))
    scores = evaluation.score_gold(rows, mined)
    assert scores["precision"] >= 65
    assert scores["recall"] >= 40
    assert scores["density"] <= 30
    assert evaluation.unrelated_share(miner, rows, mined, 1) <= 5


@pytest.mark.parametrize("script", ["zh-CN", "zh-TW"])
def test_sentences_hidden_in_ntrex(corpora, script):
    zh, vi = (evaluation.read_ntrex(corpora, side) for side in (script, "vi"))
    [scores] = evaluation.hidden_sentences(Miner(), zh, vi, VIETNAMESE, [range(len(zh))])
    assert scores["f1"] >= 88
