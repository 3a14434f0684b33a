import random

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.summaries.inputs import source_of_text
from zh_pipeline.salience.default.ranker import DefaultRanker
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.methods import METHODS
from zh_pipeline.salience.store import Store
from zh_pipeline.text.script import to_simplified
from zh_pipeline.training.salience.compare import score_rankers
from zh_pipeline.training.salience.corpora import read_test_sets


def best(text):
    sentences = source_of_text(0, text).sentences
    return sentences[DefaultRanker()(Document(sentences)).argmax()]


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("library", "市立圖書館今"),
        ("orchard", "农业部门昨天"),
        ("mangrove", "红树林是"),
        ("speech", "我期盼"),
        ("meeting", "所以我们决定"),
    ],
)
def test_it_knows_where_each_genre_puts_its_point(texts, name, opening):
    assert best(texts[name]).startswith(opening)


def test_script_makes_no_difference(texts):
    sentences = source_of_text(0, texts["speech"]).sentences
    scores = [
        DefaultRanker()(Document(s)) for s in (sentences, list(map(to_simplified, sentences)))
    ]
    assert scores[0] == pytest.approx(scores[1])


@pytest.mark.parametrize("from_scratch", [False, True])
def test_training_learns_a_new_habit(from_scratch):
    rng, store = random.Random(0), Store()

    def sentences():
        return [
            "".join(chr(0x5000 + rng.randrange(500)) for _ in range(15)) + "。" for _ in range(8)
        ]

    examples = [(Document(made), [made[-2]]) for made in (sentences() for _ in range(100))]
    DefaultRanker(from_scratch=from_scratch).fit(examples, store)
    saved = Store(parts=store.own_parts())
    assert [DefaultRanker()(Document(sentences(), store=saved)).argmax() for _ in range(5)] == [
        6
    ] * 5


def test_training_needs_something_to_learn():
    with pytest.raises(InputError, match="shares any words"):
        DefaultRanker().fit([(Document(["今天下雨了。", "明天會放晴。"]), ["無關"])], Store())


def test_the_bundled_weights_reach_their_floors(corpora):
    floors = {"releases": 21, "speeches": 18.5, "city news": 18.5, "constitutional": 33}
    floors |= {"ordinary news": 27.2, "vcsum": 16}
    for name, documents in read_test_sets(corpora).items():
        scores = score_rankers({"": METHODS["default"]}, documents, Store())[""]
        assert 100 * scores["rouge_2_f"] >= floors.pop(name), name
    assert scores["average_precision"] >= 0.43
    assert not floors
