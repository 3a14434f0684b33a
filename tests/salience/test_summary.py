import random
import re
import textwrap

import numpy as np
import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.summaries.inputs import source_of_text
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.passages import readable
from zh_pipeline.salience.summary import Summarizer

EVERYTHING = Budget(ratio=1)


def summarize(text, **settings):
    sentences = source_of_text(0, text).sentences
    return [readable(sentences[i]) for i in Summarizer(**settings)(Document(sentences)).chosen]


@pytest.mark.parametrize(
    ("budget", "count"),
    [
        (Budget(), 1),
        (Budget(ratio=0.5), 2),
        (Budget(ratio=0.6), 3),
        (Budget(chars=5), 1),
        (Budget(chars=6), 2),
        (Budget(sentences=3), 3),
        (Budget(sentences=9), 4),
    ],
)
def test_a_budget_takes_the_shortest_run_that_fills_it(budget, count):
    assert budget.take([2, 0, 3, 1], ["一二三四。\n"] * 4) == [2, 0, 3, 1][:count]


@pytest.mark.parametrize(
    "settings",
    [{"ratio": 0}, {"ratio": 10}, {"ratio": np.nan}, {"chars": -1}, {"ratio": 0.1, "sentences": 2}],
)
def test_impossible_budgets(settings):
    with pytest.raises(InputError, match=r"give one of ratio.*chars.*sentences"):
        Budget(**settings)


@pytest.mark.parametrize("text", ["", " \n\n", "……。！"])
def test_no_text_gives_no_summary(text):
    assert summarize(text) == []


@pytest.mark.parametrize("text", ["好。", "今天下雨", "Hello there.", "發稿單位：教育局", "𠮷"])
def test_one_sentence_is_its_own_summary(text):
    assert summarize(text) == [text]


@pytest.mark.parametrize(
    "line",
    [
        "發稿單位：新聞及國際關係處",
        "（聯絡人：公車科 電話：06-0000000）",
        "责任编辑：公交频道",
        "圖／交通局提供。",
        "2024年5月3日 10:30",
        "https://example.org/bus",
        "電動公車明年上路",
        "電動公車計畫的全文如下：",
        "對。",
    ],
)
def test_boilerplate_and_fragments_stay_out(texts, line):
    chosen = summarize(f"{line}\n{texts['bus']}\n{line}", budget=EVERYTHING)
    assert chosen == summarize(texts["bus"], budget=EVERYTHING)
    assert len(chosen) == 7


@pytest.mark.parametrize(
    "sentence",
    [
        "版權所有人可以請求賠償。",
        "記者會在下午舉行。",
        "他只問了一個問題：時間夠不夠。",
        "（一）票價不變。",
    ],
)
def test_sentences_that_resemble_boilerplate_stay_in(texts, sentence):
    assert sentence in summarize(f"{texts['bus']}\n{sentence}", budget=EVERYTHING)


@pytest.mark.parametrize(
    "dateline",
    [
        "（某通訊社台北3日電）",
        "〔本報記者／台北報導〕",
        "某某社北京5月3日电（记者某某）",
        "本报讯 ",
    ],
)
def test_a_dateline_is_cut_from_its_sentence(texts, dateline):
    assert summarize(dateline + texts["bus"]) == summarize(texts["bus"])


@pytest.mark.parametrize("title", ["電動公車要來了！", "## 電動公車何時上路？"])
def test_a_title_does_not_displace_the_lead(texts, title):
    chosen = summarize(f"{title}\n\n{texts['bus']}", budget=EVERYTHING)
    assert chosen == summarize(texts["bus"], budget=EVERYTHING)


def test_repeats_stay_out(texts):
    sentence = "交通局強調，電動公車的充電設備會在明年完成。"
    text = texts["bus"] + sentence * 10 + sentence.replace("強調", "強調說")
    assert sum("充電設備" in line for line in summarize(text, budget=EVERYTHING)) == 1


@pytest.mark.parametrize("separator", ["", " ", "，"])
def test_a_transcript_without_stops_keeps_near_its_budget(texts, separator):
    text = re.sub(r"\W", separator, "".join(texts[name] for name in sorted(texts)))
    assert 0.1 * len(text) <= len("".join(summarize(text))) <= 0.12 * len(text) + 70


def test_wrapped_prose_gives_the_same_summary(texts):
    wrapped = "\n".join(textwrap.fill(line, 20) for line in texts["reservoir"].splitlines())
    assert summarize(wrapped) == summarize(texts["reservoir"])


@pytest.mark.parametrize("query", ["票價", "票价", "票價會不會調整？", "票"])
def test_a_query_in_either_script(texts, query):
    assert summarize(texts["bus"], query=query, budget=Budget(sentences=1)) == [
        "票價不會因此調整。"
    ]


def test_a_query_that_matches_nothing_is_reported(texts):
    document = Document(source_of_text(0, texts["bus"]).sentences)
    assert Summarizer(query="颱風")(document) == Summarizer()(document)._replace(query_found=False)


def test_several_sources_each_have_a_say_and_copies_do_not(texts):
    sources = [source_of_text(0, texts[name]).sentences for name in ("bus", "bus", "reservoir")]
    sentences = [sentence for source in sources for sentence in source]
    summary = Summarizer(budget=Budget(sentences=2))(Document(sentences, list(map(len, sources))))
    assert [sentences[i] for i in summary.chosen] == [sources[0][0], sources[2][0]]


def test_ranks_are_a_permutation_along_which_salience_falls():
    rng = random.Random(0)
    pieces = [
        *"今天下雨了好。，？「」（）\n a1",
        "發稿人：",
        "👨‍👩‍👧",
        "\ud800",
        "\0",
        "圖書館延長開放",
    ]
    for _ in range(300):
        sentences = [
            "".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(rng.randrange(7))
        ]
        summary = Summarizer(query=rng.choice([None, "下雨", "，"]))(Document(sentences))
        assert sorted(summary.order) == list(range(len(sentences)))
        assert summary.chosen == sorted(summary.order[: len(summary.chosen)])
        assert bool(summary.chosen) == any(map(str.isalnum, "".join(sentences)))
        salience = [1, *(summary.salience[index] for index in summary.order), 0]
        assert salience == sorted(salience, reverse=True)


def test_a_ranker_that_gives_the_wrong_shape_is_named():
    with pytest.raises(InputError, match="one number for each of 2"):
        Summarizer(lambda document: [1])(Document(["甲", "乙"]))
