from zh_pipeline.salience.document import Document
from zh_pipeline.salience.keywords import Keywords
from zh_pipeline.salience.words import Word


def keywords_of(*tagged, count=10):
    words = [[Word(*item.split("/")) for item in sentence.split()] for sentence in tagged]
    sentences = ["".join(word.text for word in sentence) + "。" for sentence in words]
    return Keywords(Document(sentences, analyser=lambda *_: words)).best(count)


def test_a_recurring_compound_replaces_its_parts_in_either_script():
    found = keywords_of(
        "離岸/ADJ 風電/NOUN 的/PART 成本/NOUN 下降/VERB", "我们/PRON 看好/VERB 离岸/ADJ 风电/NOUN"
    )
    assert found == ["離岸風電", "成本"]


def test_names_and_suffixes_stay_whole():
    found = keywords_of("國立/ADJ/B 故宮/PROPN/I 博物/NOUN/I 院/PART/I 和/CCONJ 圖書/NOUN 館/PART")
    assert set(found) == {"國立故宮博物院", "圖書館"}


def test_a_foreign_name_keeps_its_dot():
    assert keywords_of("比爾/PROPN ·/PUNCT 蓋茲/PROPN 來/VERB 了/PART") == ["比爾·蓋茲"]


def test_rare_words_beat_common_ones():
    assert keywords_of("問題/NOUN 是/AUX 珊瑚/NOUN", count=1) == ["珊瑚"]


def test_latin_words_keep_their_space_and_bylines_give_nothing():
    found = keywords_of(
        "發稿/VERB 單位/NOUN ：/PUNCT 秘書/NOUN", *["Apple/X Watch/X 上市/VERB"] * 2
    )
    assert found == ["Apple Watch"]
