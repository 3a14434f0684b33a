import pytest

import zh_pipeline
from zh_pipeline.errors import InputError


def load(dictionary):
    return zh_pipeline.load(config={"components.zh_segmenter.user_dictionary": dictionary})


def file_block(path):
    return {"@misc": "zh_pipeline.user_dictionary.v1", "path": str(path)}


def words(doc):
    return [token.text for token in doc]


@pytest.fixture(scope="module")
def custom():
    nlp = zh_pipeline.load()
    entries = {"三倍券": "nz", "Apple Watch": None, "今天天氣": None, "今天天氣很好": None}
    nlp.get_pipe("zh_segmenter").add_words(entries | {"大樹下": "nt", "Yahoo! 奇摩": None})
    return nlp


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("我用三倍券買了Apple Watch。", "三倍券"),
        ("我用三倍券買了Apple Watch。", "Apple Watch"),
        ("他戴著ＡＰＰＬＥ WATCH出門。", "ＡＰＰＬＥ WATCH"),
        ("他们在大树下开会。", "大树下"),
        ("今天天氣很好。", "今天天氣很好"),
        ("他在Yahoo! 奇摩上班。", "Yahoo! 奇摩"),
    ],
)
def test_an_entry_is_one_token(custom, text, word):
    doc = custom(text)
    assert word in words(doc)
    assert doc.text == text


def test_an_entry_joins_nothing_that_it_should_not(custom):
    assert {"Apple", "Watches"} <= set(words(custom("賣Apple Watches的店")))
    assert "三 倍券" not in words(custom("三 倍券"))
    for texts in (["Apple", "Watch"], ["三倍", "券"]):
        assert [doc.text for doc in custom.pipe(texts)] == texts


def test_tags_guide_the_parser(custom):
    doc = custom("大樹下發放三倍券。")
    assert [t.pos_ for t in doc if t.text in ("大樹下", "三倍券")] == ["PROPN", "PROPN"]
    assert ("大樹下", "ORG") in [(entity.text, entity.label_) for entity in doc.ents]


def test_words_in_the_config():
    assert words(load(["我們吃飯"])("我們吃飯。")) == ["我們吃飯", "。"]


def test_a_saved_pipeline_outlives_its_dictionary_file(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("我們吃飯 3 n\n", "utf-8")
    load(file_block(path)).to_disk(tmp_path / "saved")
    path.unlink()
    assert words(zh_pipeline.load(tmp_path / "saved")("我們吃飯。")) == ["我們吃飯", "。"]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt"):
        load(file_block(tmp_path / "absent.txt"))("我們吃飯。")
