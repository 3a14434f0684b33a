import gzip
import json
import random
from collections import Counter

import numpy as np
import pytest

from zh_pipeline.alignment.learning import sentence_evidence
from zh_pipeline.alignment.lexicon import Lexicon, read_lexicon
from zh_pipeline.alignment.search.band import band_through
from zh_pipeline.alignment.search.lattice import Lattice
from zh_pipeline.errors import InputError
from zh_pipeline.training.alignment import gold
from zh_pipeline.training.alignment.__main__ import learn
from zh_pipeline.training.alignment.comparison import compare_methods
from zh_pipeline.training.alignment.conversion import gold_docs
from zh_pipeline.training.alignment.dictionary import read_cedict
from zh_pipeline.training.alignment.lexicon import final_lexicon, seed_lexicon
from zh_pipeline.training.alignment.tuning import Problem, fit_weights

ENTRIES = """# in CC-CEDICT's format
貓 猫 [mao1] /cat/CL:隻|只[zhi1]/
貓咪 猫咪 [mao1 mi1] /see 貓|猫[mao1]/
吃 吃 [chi1] /to eat (sth)/
睡 睡 [shui4] /to sleep/
魚 鱼 [yu2] /fish/
"""


def test_a_lexicon_from_glosses_neighbours_and_sentences(tmp_path):
    (tmp_path / "cedict.gz").write_bytes(gzip.compress(ENTRIES.encode()))
    dictionary = read_cedict(tmp_path / "cedict.gz")
    assert dictionary.glosses["吃"] == {"eat": 1.0}
    assert dictionary.readings["咪"] == "mi"
    neighbours = {
        "zh": ["吃"],
        "en": ["dine"],
        "columns": [[0]],
        "cosines": [[0.9]],
        "crowding": [0.5],
    }
    seed = seed_lexicon(dictionary, Counter(), {k: np.array(v) for k, v in neighbours.items()})
    pairs = [("魚睡", "trout sleep"), ("吃魚", "eat trout"), ("貓吃魚", "cats eat trout")]
    lexicon = Lexicon.from_bytes(final_lexicon(seed, [sentence_evidence(seed, pairs)]).to_bytes())
    for zh, en in ("猫咪", "cat"), ("吃", "dine"), ("鱼", "fish"), ("鱼", "trout"):
        assert lexicon.translations[lexicon.zh_index[zh], lexicon.other_index[en]] > 0.1


def test_tuning_finds_the_feature_that_tells():
    band = band_through(np.zeros((0, 2), int), 20, 20, 1)
    rows, columns = np.mgrid[1:21, 1:21].reshape(2, -1)
    lattice = Lattice(band, band.nodes(rows - 1, columns - 1), band.nodes(rows, columns))
    is_true = (rows == columns + 4) & (rows > 4)
    features = np.column_stack([is_true - 0.5, np.random.default_rng(0).normal(0, 0.5, len(rows))])
    weights, gaps = fit_weights([Problem(lattice, features, np.zeros(len(rows)), 0.0, is_true)])
    assert weights[0] > 2 * abs(weights[1])
    assert lattice.best_path(features @ weights, gaps).tolist() == np.flatnonzero(is_true).tolist()


def test_damaged_gold_keeps_its_true_pairs():
    texts = list(map(str, range(40)))
    whole = gold.Gold(texts, texts, [([n], [n]) for n in range(40)])
    cut = gold.with_a_fifth_cut(whole, random.Random(0))
    assert len(cut.en) == 32
    for damaged in cut, gold.with_foreign_passage(cut, ["x"] * 9, random.Random(1)):
        assert all(
            damaged.zh[min(a)] == damaged.en[min(b)] for a, b in gold.two_sided(damaged.beads)
        )
    assert gold.bead_f1([whole], [whole.beads[:10]]) == 40


def test_the_learn_step(tmp_path):
    (tmp_path / "terms.tsv").write_text("霧峰快線\tZorblax\n", "utf-8")
    output = tmp_path / "new/mine.lexicon"
    learn([tmp_path / "terms.tsv"], output)
    assert "雾峰快线" in read_lexicon(output).zh_index


def test_a_bead_out_of_range_is_named(tmp_path):
    row = {"zh": ["貓"], "en": ["cat"], "beads": [{"zh": [0], "en": [1]}]}
    (tmp_path / "a.jsonl").write_text(json.dumps(row))
    with pytest.raises(InputError, match=r'a.jsonl:1: "beads"'):
        gold_docs(tmp_path / "a.jsonl")


def test_joint_alignment_finds_more_right_pairs_than_k_vec(corpora):
    pairs = compare_methods(corpora)["Word pairs"]
    assert pairs["joint"]["right"] > pairs["K-vec, paragraphs"]["right"] > 100
