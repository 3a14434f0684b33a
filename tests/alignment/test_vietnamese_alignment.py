import itertools
import random
import unicodedata

import pytest
import spacy

import zh_pipeline
from zh_pipeline.alignment.compounds import word_starts
from zh_pipeline.alignment.languages import ENGLISH, VIETNAMESE, by_language, detect_language


def glosses(aligner, zh, other):
    tokens = aligner.tokenize(zh, other)
    [links] = aligner.link([tokens])
    return {
        word: " ".join(tokens[1][link.other] for link in links if link.zh == number)
        for number, word in enumerate(tokens[0])
    }


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Tôi thích mèo.", VIETNAMESE),
        (unicodedata.normalize("NFD", "kinh tế"), VIETNAMESE),
        ("BÁO CÁO THƯỜNG NIÊN", VIETNAMESE),
        ("Chạy lệnh apt install để cài package.", VIETNAMESE),
        ("Nguyễn Phú Trọng visited Hà Nội yesterday.", ENGLISH),
        ("“A café à la mode,” she said.", ENGLISH),
        ("", ENGLISH),
    ],
)
def test_the_language_is_told_from_the_text(text, language):
    assert detect_language(text) is language


def test_a_short_text_is_in_the_expected_language():
    assert detect_language("Anh ta ra sao? OK.", VIETNAMESE) is VIETNAMESE
    assert detect_language("phở", ENGLISH) is ENGLISH


def test_a_stray_row_does_not_make_a_memory_mixed():
    vi = ("貓", "Những con mèo của tôi đều rất béo và lười biếng.")
    en = (
        "貓",
        "These particular creatures spend their whole afternoons sleeping beside warm stoves.",
    )
    assert list(by_language([vi] * 20 + [en])) == [VIETNAMESE]
    assert by_language([vi, en, vi]) == {VIETNAMESE: [vi, vi], ENGLISH: [en]}


def test_syllables_are_paired_for_the_most_cohesion():
    rng = random.Random(0)
    for _ in range(100):
        compounds = {f"{a} {b}": rng.random() for a in "abc" for b in "abc" if rng.random() < 0.6}
        keys = rng.choices("abc", k=rng.randint(1, 7))

        def total(starts, keys=keys, compounds=compounds):
            words = (keys[a:b] for a, b in itertools.pairwise([*starts, len(keys)]))
            return sum(compounds.get(" ".join(word), -99) for word in words if len(word) > 1)

        inner = range(1, len(keys))
        cuts = (c for size in range(len(keys)) for c in itertools.combinations(inner, size))
        best = max(total([0, *cut]) for cut in cuts)
        assert total(word_starts(keys, compounds)) == pytest.approx(best)


@pytest.mark.parametrize("zh", ["阮富仲在河內討論經濟。", "阮富仲在河内讨论经济。"])
def test_words_are_linked_whole_and_names_by_their_readings(aligner, zh):
    found = glosses(aligner, zh, "Nguyễn Phú Trọng thảo luận kinh tế tại Hà Nội.")
    assert "|".join(found.values()) == "Nguyễn|Phú|Trọng|tại|Hà Nội|thảo luận|kinh tế|."


def test_foreign_names_are_linked_by_sound_against_their_order(aligner):
    zh, vi = ["洛塔爾", "和", "班迪卡"], ["Bandika", "và", "Lothar"]
    assert glosses(aligner, zh, vi) == {"洛塔爾": "Lothar", "和": "và", "班迪卡": "Bandika"}


def test_numbers_meet_across_notations(aligner):
    zh = ["1,250.5", "、", "五萬", "、", "三月", "、", "12億"]
    vi = ["1,2", "tỷ", ",", "tháng", "03", ",", "1.250,5", ",", "50", "nghìn"]
    found = glosses(aligner, zh, vi)
    assert [found[word] for word in zh[::2]] == ["1.250,5", "50 nghìn", "tháng 03", "1,2 tỷ"]


def test_a_doc_finds_its_language_and_keeps_the_spelling(nlp):
    vi = unicodedata.normalize("NFD", "Hôm qua tôi mua sách. Chúng tôi yêu hòa bình.")
    doc = nlp(zh_pipeline.pair(nlp, "我昨天買書。我們愛和平。", vi))
    assert " ".join(bead.translation[0] for bead in doc._.beads) == vi
    peace = [link.translation for link in doc._.links if link.zh.text == "和平"]
    assert " ".join(peace) == unicodedata.normalize("NFD", "hòa bình")


def test_a_pipeline_saves_what_it_learns_in_each_language(tmp_path):
    nlp = spacy.blank("zh")
    pipe = nlp.add_pipe("zh_aligner")
    pipe.learn([("霧峰快線", "tàu tốc hành Vụ Phong")])
    pipe.learn([("柏翠", "Cypress Green")])
    nlp.to_disk(tmp_path)
    own = spacy.load(tmp_path).get_pipe("zh_aligner").aligner.own_lexicons
    assert "雾峰快线" in own[VIETNAMESE].zh_index.keys() - own[ENGLISH].zh_index.keys()
    assert "柏翠" in own[ENGLISH].zh_index.keys() - own[VIETNAMESE].zh_index.keys()
