import unicodedata

import pytest
from spacy.training import Example

from zh_pipeline.formats.conllu import read_conllu
from zh_pipeline.syntax.vietnamese import load_vietnamese

TEXT = "Chính phủ muốn phát triển kinh tế và giữ hòa bình. Thủy điện rất quan trọng."


def analysis(text):
    return [(t.text.count(" "), t.pos_, t.head.i, t.dep_) for t in load_vietnamese()(text)]


def test_a_word_holds_its_syllables():
    doc = load_vietnamese()(TEXT)
    assert doc.text == TEXT
    assert {"Chính phủ", "phát triển", "kinh tế", "hòa bình"} <= {token.text for token in doc}
    assert len(list(doc.sents)) == 2
    assert (doc[0].dep_, doc[0].head.text) == ("nsubj", "phát triển")


def test_numbers_stay_whole():
    doc = load_vietnamese()("Thành phố chi 1,2 tỷ đồng, 1.250,5 đô la và 3,41%.")
    assert {"1,2", "1.250,5", "3,41%"} <= {token.text for token in doc}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spellings_agree(form):
    respelt = unicodedata.normalize(form, TEXT.replace("òa", "oà").replace("ủy", "uỷ"))
    assert analysis(respelt) == analysis(TEXT)


@pytest.mark.parametrize("gap", ["\t", "  ", "\n\n", " , "])
def test_no_word_spans_more_than_one_space(gap):
    doc = load_vietnamese()(f"Nền kinh{gap}tế đang phát triển.")
    assert doc.text == f"Nền kinh{gap}tế đang phát triển."
    assert not any("kinh" in token.text and "tế" in token.text for token in doc)


@pytest.mark.parametrize("text", ["", " \n", "a", "經濟 👨‍👩‍👧 https://example.org kinh tế"])
def test_any_text_comes_back(text):
    assert load_vietnamese()(text).text == text


def test_dev_scores_hold(corpora):
    nlp = load_vietnamese()
    trees = read_conllu(corpora / "treebanks/UD_Vietnamese-VTB/vi_vtb-ud-dev.conllu", nlp.vocab)
    scores = nlp.evaluate([Example(nlp.make_doc(tree.text), tree) for tree in trees])
    assert scores["words_f"] > 0.9 and scores["las_f"] > 0.48
