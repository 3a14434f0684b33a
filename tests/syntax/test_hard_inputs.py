"""Inputs that break other tools, through the bundled pipeline."""

import textwrap
from itertools import pairwise

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from zh_pipeline.text.script import to_simplified

PROSE = (
    "市立圖書館下個月起延長開放時間，週一到週五改為晚上十點閉館。館方表示，去年借書的人次比前年增加了"
    "12.5%，自習室也經常客滿。新的分館預計在2028年完工，總經費約1,250萬元。附近的居民組成了巡守隊，"
    "並且定期記錄鳥類的數量。"
)


def words(doc):
    return [token.text for token in doc if not token.is_space]


def sentences(doc):
    return [sentence.text.strip() for sentence in doc.sents]


def assert_valid(doc, text):
    assert doc.text == text
    for sentence in doc.sents:
        (root,) = [token for token in sentence if token.head == token]
        assert [token for token in sentence if token.dep_ == "ROOT"] == [root]
        assert sorted(token.i for token in root.subtree) == [token.i for token in sentence]
        assert not root.is_space or sentence.text.isspace()
    assert all(token.pos_ and token.tag_ and token.dep_ and token.lemma_ for token in doc)
    dependents = [token for token in doc if token.head != token and token.pos_ != "SYM"]
    assert all((t.pos_ == "PUNCT") == (t.dep_ == "punct") for t in dependents)
    assert all(e.text == e.text.strip() and e.sent.end >= e.end for e in doc.ents)
    assert all(a.end <= b.start for a, b in pairwise(doc.noun_chunks))


PIECES = st.sampled_from(
    [
        *"台灣的人我們。！？，「」《》 \n\t\r\u3000.3aB\u200d\u0301\ufe0f👩\0",
        "\n\n",
        "http://a.b",
        PROSE,
    ]
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), max_size=3))
def test_any_text_comes_back_unchanged_with_a_valid_tree(nlp, texts):
    for doc, text in zip(nlp.pipe(texts), texts, strict=True):
        assert_valid(doc, text)
        assert doc.to_json() == nlp(text).to_json()
        graphemes = {match.start() for match in regex.finditer(r"\X", text)}
        cuts = {token.idx for token in doc} - graphemes
        assert all(text[cut - 1].isspace() or text[cut].isspace() for cut in cuts)


@pytest.mark.parametrize("text", ["", " ", "\n\n \n", "This is English. So is this.", "。"])
def test_text_with_no_chinese(nlp, text):
    assert_valid(nlp(text), text)


@pytest.mark.parametrize(
    ("text", "wholes"),
    [
        ("失業率降至3.41%，營收達1,250.5億元。", ["3.41%", "1,250.5"]),
        ("會議在１２：３０開始，已完成1/3，版本是2.10.1。", ["１２：３０", "1/3", "2.10.1"]),
        (
            "全家👨‍👩‍👧去吃𠮷野家，葛\U000e0100城在Vie\u0323\u0302t Nam。",
            ["👨‍👩‍👧", "葛\U000e0100", "Vie\u0323\u0302t"],
        ),
    ],
)
def test_numbers_and_graphemes_are_not_cut(nlp, text, wholes):
    found = words(nlp(text))
    assert all(any(whole in word for word in found) for whole in wholes)


def test_addresses_are_one_token_each(nlp):
    doc = nlp("詳見https://example.org/a?b=1，或寄信到a.b@example.org。")
    assert {"https://example.org/a?b=1", "a.b@example.org"} <= set(words(doc))
    assert len(sentences(doc)) == 1


def test_emoji_and_addresses_are_symbols(nlp):
    doc = nlp("笑死我了 😂 快寄到a.b@example.org吧，全家 👨‍👩‍👧 都在等 ❤")
    assert [t.text for t in doc if t.pos_ == "SYM"] == ["😂", "a.b@example.org", "👨‍👩‍👧", "❤"]


def test_a_closing_time_is_a_number(nlp):
    time = nlp("發稿時間：114年11月20日 14:00")[-1]
    assert (time.text, time.pos_) == ("14:00", "NUM")


def test_no_token_spans_a_space(nlp):
    assert not any(" " in word for word in words(nlp("第3 12名，台 灣的圖 書館")))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("他說：「好。明天見。」大家就散了。", ["他說：「好。", "明天見。」", "大家就散了。"]),
        ("「好」是他唯一的回答。", ["「好」是他唯一的回答。"]),
        ("他寫了《誰在乎？》這本書。", ["他寫了《誰在乎？》這本書。"]),
        ("1. 開會\n2. 吃飯", ["1. 開會", "2. 吃飯"]),
        ("今日議程\n我們先討論預算。", ["今日議程", "我們先討論預算。"]),
    ],
)
def test_sentences(nlp, text, expected):
    assert sentences(nlp(text)) == expected


@pytest.mark.parametrize("text", ["你明天要不要來？", "你明天要不要来？", "你今晚想不想出門？"])
def test_a_question_has_its_subject_and_a_verb_for_root(nlp, text):
    doc = nlp(text)
    assert (doc[0].text, doc[0].dep_) == ("你", "nsubj")
    assert doc[:].root.pos_ == "VERB"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("width", [17, 26, 35])
def test_wrapped_prose_parses_as_if_unwrapped(nlp, width, newline):
    def analysis(doc):
        return [
            [
                ("".join(t.text.split()), t.dep_, "".join(t.lemma_.split()))
                for t in s
                if not t.is_space
            ]
            for s in doc.sents
        ]

    text = newline.join(textwrap.wrap(PROSE, width))
    doc = nlp(text)
    assert_valid(doc, text)
    assert analysis(doc) == analysis(nlp(PROSE))


def test_a_long_text_with_no_punctuation_is_one_tree(nlp):
    text = regex.sub(r"\P{Han}", "", PROSE) * 560
    doc = nlp(text)
    assert len(text) > 50_000
    assert doc.text == text
    assert sum(token.head == token for token in doc) == len(list(doc.sents)) == 1


def test_both_scripts_parse_alike(nlp):
    def analysis(text):
        return [(token.idx, token.tag_, token.head.i, token.dep_) for token in nlp(text)]

    simplified = to_simplified(PROSE)
    assert simplified != PROSE
    assert analysis(PROSE) == analysis(simplified) == analysis(PROSE[:50] + simplified[50:])
