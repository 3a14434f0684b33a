import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zh_pipeline.text.script import fold, is_traditional, to_simplified, to_traditional


@pytest.mark.parametrize(
    "forms",
    [
        "着著",
        "裏裡里",
        "爲為为",
        "妳你",
        "麽麼么",
        "臺台",
        "後后",
        "「“｢",
        "ＡａAa",
        "，,﹐",
        "⼈人",
    ],
)
def test_variants_meet_in_one_form(forms):
    assert len(set(fold(forms))) == 1


def test_everyday_simplified_is_left_alone():
    assert fold("為什麼台積電要ＧＰＵ") == "为什么台积电要gpu"


@settings(derandomize=True)
@given(st.text(st.characters() | st.characters(min_codepoint=0x3400, max_codepoint=0x9FFF)))
def test_fold_works_character_by_character_and_is_idempotent(text):
    folded = fold(text)
    assert list(folded) == [fold(char) for char in text]
    assert fold(folded) == folded


def test_fold_keeps_the_length_where_lower_case_does_not():
    assert fold("İ\ud800") == "i\ud800"


def test_a_treebank_and_its_conversion_fold_alike(corpora):
    traditional, simplified = (
        re.findall("^# text = (.*)", path.read_text("utf-8"), re.MULTILINE)
        for path in sorted(corpora.glob("treebanks/UD_Chinese-GSD*/*-dev.conllu"))
    )
    alike = sum(fold(a) == fold(b) for a, b in zip(traditional, simplified, strict=True))
    assert alike / len(traditional) > 0.99


def test_conversion_keeps_the_wording():
    assert to_simplified("他穿著著名的軟體T恤") == "他穿着著名的软体T恤"
    assert to_traditional("这里的软件") == "這裡的軟件"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("台積電宣布", True), ("台积电宣布", False), ("皇后住在里長家", True), ("", True)],
)
def test_is_traditional(text, expected):
    assert is_traditional(text) is expected
