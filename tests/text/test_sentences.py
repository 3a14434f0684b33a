import re
from itertools import accumulate

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from zh_pipeline.text.clauses import clause_spans
from zh_pipeline.text.sentences import sentence_spans

# ¦ marks where one sentence ends and the next begins.
CASES = [
    "失業率降至3.41%，營收達1,250.5億元。¦下一句",
    "詳見https://example.org/a?b=1，或寄信到a.b@example.org。",
    "詳見https://example.org/#!/a。¦好",
    "他說：「好。¦明天見。」¦大家就散了。",
    "他说：“好。¦明天见。”¦大家就散了。",
    '他說："好。"¦大家就散了。¦"走吧。"¦於是我們走了。',
    "他問：「她說『好嗎？』」¦沒有人回答。",
    "天黑了。¦「走吧。」",
    "「好」是他唯一的回答。",
    "「你好嗎？」是一句問候。",
    "「你好嗎？」他問。¦我沒有回答。",
    "他高喊著「加油！加油！」跑了過來。",
    "他留下「我走了。」的字條。",
    "他讀了《誰搬走了我的乳酪？》這本書。¦很好看。",
    "他寫了《沒有結尾的書名。¦第二句。¦第三句。",
    "這個說法（真的嗎？）流傳很廣。",
    "他走了。¦（沒有人知道。¦也沒有人問。）¦天亮了。",
    "（括號沒有關上。¦第二句。",
    "真的嗎？！¦太好了！！😀¦明天見",
    "他想了想……還是算了。",
    "「那麼……」¦「算了。」",
    "你好.¦我是小明.¦你呢?¦好!",
    "約翰.史密斯來了，大家都很高興。",
    "台灣是島嶼。[1][2]¦面積不大。",
    "先做這個；再做那個。",
    "1. 開會¦\n2. 吃飯",
    "議程如下：1. 開會 2. 吃飯。¦3. 散會。",
    "會議紀錄¦\r\n今天討論了預算。",
    "好‼️¦走吧",
    "Yahoo!奇摩是入口網站。",
    "Mr. Smith of I.B.M. paid 3.5 dollars.¦ He left!¦ Why?",
    "She lives in the U.S.¦ The rest don't.",
    "J. K. Rowling wrote No. 5, e.g. Chapter 2.¦ It sold.",
    '"Go!" he said.¦ "Why?" Wang asked.¦ "No."¦ They left.',
    "Well . . . maybe not...¦ Then again, yes.",
    "Tôi ở TP. Hồ Chí Minh.¦ Đó là nhà tôi.",
]

TRICKY_TEXT = st.lists(
    st.sampled_from(
        [
            *"。！?.…，：「」（）《》\"' \n\r\u3000\u0301\ufe0f\u200d中a1A",
            *["👨‍👩‍👧", "🇹🇼", "👍🏽", "台積電今天宣布在高雄興建新廠，預計明年量\n"],
        ]
    )
    | st.characters()
).map("".join)


def pieces(find, text):
    return [text[start:end] for start, end in find(text)]


@pytest.mark.parametrize("marked", CASES)
def test_sentences(marked):
    expected = [sentence.strip() for sentence in marked.split("¦")]
    assert pieces(sentence_spans, marked.replace("¦", "")) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "他說：¦「好，¦明天12:00見。」¦蘋果、香蕉都要；¦共1,250元。",
        "詳見https://example.org/a,b，¦或《紅，黃》。",
        "Well,¦ he paid 1,250 dollars;¦ then he left,",
    ],
)
def test_clauses(marked):
    expected = [clause.strip() for clause in marked.split("¦")]
    assert pieces(clause_spans, marked.replace("¦", "")) == expected


@pytest.mark.parametrize("find", [sentence_spans, clause_spans])
@settings(derandomize=True, max_examples=400, deadline=None)
@given(text=TRICKY_TEXT)
def test_spans_hold_all_the_text_and_cut_no_grapheme(find, text):
    spans, found = find(text), pieces(find, text)
    offsets = [offset for span in spans for offset in span]
    assert offsets == sorted(offsets)
    assert all(piece and piece == piece.strip() for piece in found)
    assert "".join("".join(found).split()) == "".join(text.split())
    graphemes = {match.start() for match in regex.finditer(r"\X", text)}
    assert all(start in graphemes or text[start - 1].isspace() for start, _ in spans)


def test_text_without_words_has_no_sentences():
    assert sentence_spans("") == sentence_spans(" \n\u3000\n") == []


def test_treebank_sentences_are_found_with_nothing_between_them(corpora):
    path = corpora / "treebanks/UD_Chinese-GSD/zh_gsd-ud-dev.conllu"
    gold = re.findall("^# text = (.*)", path.read_text("utf-8"), re.MULTILINE)
    expected = set(accumulate(map(len, gold)))
    found = {end for _, end in sentence_spans("".join(gold))}
    assert len(found ^ expected) / len(expected) < 0.015
