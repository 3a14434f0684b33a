import random

from pytest import approx

from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.evaluation import average_precision, score_order
from zh_pipeline.salience.rouge import common_subsequence_length, rouge, sentence_precisions


def test_a_case_worked_out():
    scores = rouge("今天，下雨。", ["下雨的今天早上"])
    assert (scores["rouge_1_p"], scores["rouge_1_r"]) == approx((1, 4 / 7))
    assert (scores["rouge_2_p"], scores["rouge_2_f"]) == approx((2 / 3, 4 / 9))
    assert scores["rouge_l_r"] == approx(2 / 7)


def test_references_are_averaged_and_nothing_scores_zero():
    assert rouge("下雨", ["下雨", "放晴"])["rouge_2_f"] == 0.5
    assert set(rouge("", [""]).values()) == {0}


def test_common_subsequence_against_the_table():
    rng = random.Random(0)
    for _ in range(200):
        first, second = ("".join(rng.choices("abc", k=rng.randrange(12))) for _ in range(2))
        row = [0] * (len(second) + 1)
        for char in first:
            above = row.copy()
            for j, other in enumerate(second, 1):
                row[j] = above[j - 1] + 1 if char == other else max(above[j], row[j - 1])
        assert common_subsequence_length(first, second) == row[-1]


def test_sentence_precisions_cross_scripts():
    assert sentence_precisions(["臺灣下雨。", "好"], ["台湾"]) == approx([1 / 3, 0])


def test_a_summary_is_cut_at_its_budget():
    scores = score_order(["一二三四。", "五六七八。"], [1, 0], ["五六七八"], Budget(ratio=0.25))
    assert (scores["rouge_1_p"], scores["rouge_1_r"]) == (1, 0.5)


def test_average_precision():
    assert average_precision([2, 0, 1], [0, 1, 1]) == approx((1 + 2 / 3) / 2)
