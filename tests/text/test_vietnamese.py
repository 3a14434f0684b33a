import unicodedata

import pytest

from zh_pipeline.text.vietnamese import canonical, is_syllable, key, token_spans


def nfd(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    ("old", "new"),
    [("hòa", "hoà"), ("Khỏe", "Khoẻ"), ("THỦY", "THUỶ"), ("Ủy ban", "Uỷ ban"), ("Ðức", "Đức")],
)
def test_spellings_agree_and_keep_their_case(old, new):
    assert {canonical(text) for text in (old, new, nfd(old), nfd(new))} == {new}


def test_a_tone_with_one_possible_place_stays():
    text = "Của hoàng quý mùa ngoài tuyển 經濟 café"
    assert canonical(nfd(text)) == text


def test_tokens_are_the_same_in_nfd():
    text = "Việt Nam tăng 1.250,5 tỷ (3,4%)..."
    expected = "Việt Nam tăng 1.250,5 tỷ ( 3,4 % ) ...".split()
    assert [text[a:b] for a, b in token_spans(text)] == expected
    assert [nfd(text)[a:b] for a, b in token_spans(nfd(text))] == list(map(nfd, expected))


@pytest.mark.parametrize(
    "forms",
    ["Mỹ mĩ", "quý quí", "1.250,5 1,250.5 1250,5", "2.000.000 2000000", "0,125 0.125", "05 5"],
)
def test_spellings_share_a_key(forms):
    assert len(set(map(key, forms.split()))) == 1


@pytest.mark.parametrize("forms", ["tay tai", "thuý thúi", "ma má mà", "1,5 15"])
def test_different_words_do_not(forms):
    assert len(set(map(key, forms.split()))) == len(forms.split())


def test_syllables():
    assert all(map(is_syllable, ["nghiêng", "Được", "khuya", "gì", "ở", nfd("quốc")]))
    assert not any(map(is_syllable, ["Obama", "with", "3", ",", "經"]))
