"""The bundled lexicon and weights hold their published figures."""

import pytest

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.training.alignment.evaluation import evaluate_aligner
from zh_pipeline.training.alignment.gold import read_gold, two_sided


@pytest.fixture(scope="module")
def scores(corpora):
    return evaluate_aligner(corpora, None)


def test_beads(scores):
    f1 = {name: row["F1"] for name, row in scores["Beads"].items()}
    assert f1["MAC test"] >= 94
    assert f1["nonfiction"] >= 98.7
    assert f1["clauses"] >= 87
    assert f1["MAC test, a fifth cut out"] >= f1["MAC test"] - 1
    assert abs(f1["NTREX, Traditional"] - f1["NTREX, Simplified"]) <= 1


def test_confidence_is_calibrated(scores):
    right = [band["right"] for band in scores["Confidence on MAC test"].values()]
    assert right[0] < 50 < right[1] < 80 < right[2] < 95 < right[3]


def test_links(scores):
    assert scores["Links"]["Tsinghua"]["error rate"] <= 17.5


def test_long_prefaces_that_differ_stay_unaligned(corpora):
    first, *_, other, third = read_gold(corpora, "sentences-mac-dev")
    beads = Aligner().align(other.zh + first.zh, third.en + first.en).beads
    assert sum(min(zh) < len(other.zh) for zh, _ in two_sided(beads)) <= 2
    assert len(two_sided(beads)) > 0.9 * len(first.beads)


def test_another_chapter_of_the_same_novel_is_unrelated(corpora):
    first, second = read_gold(corpora, "sentences-mac-test")[:2]
    alignment = Aligner().align(first.zh, second.en)
    assert alignment.warning
    assert not two_sided(alignment.beads)


def test_vietnamese(scores):
    for script in "Simplified", "Traditional":
        assert scores["Beads"][f"NTREX, {script} and Vietnamese"]["F1"] >= 97.5
    assert scores["Vietnamese links"]["XQuAD"]["syllable F1"] >= 79
