import textwrap

import pytest
from rich.cells import chop_cells

from zh_pipeline.text.sentences import sentence_spans
from zh_pipeline.text.wrapping import soft_breaks, stands_for_space

PARAGRAPHS = [
    "市政府今天宣布，明年起將在沿海地區興建三座風力發電廠，總經費約1,250.5億元，"
    "預計可供應四成的民生用電。市長說：「這是重要的一步。我們不會停下來。」"
    "環保團體則擔心，工程會影響候鳥棲息，要求先完成為期兩年的生態調查。",
    "根據Green Grid的報告，去年的用電量增加了3.41%，其中工業用電佔了一半以上。"
    "學者建議政府同時推動節能措施，並且檢討現行的電價制度。",
]
ENGLISH = (
    "The city said on Monday that it would build three wind farms along the coast. Mr. "
    "Chen, the mayor, called it an important step. Bird watchers asked for a survey first."
)


def by_characters(width):
    return lambda text: [text[i : i + width] for i in range(0, len(text), width)]


def sentences(text):
    return ["".join(text[start:end].split()) for start, end in sentence_spans(text)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("blank_lines", [0, 1])
@pytest.mark.parametrize(
    "wrap",
    [
        *map(by_characters, (12, 20, 35, 60)),
        lambda text: chop_cells(text, 35),
        lambda text: chop_cells(text, 72),
        lambda text: textwrap.wrap(text, 35),
    ],
)
def test_wrapped_prose_has_the_sentences_of_the_unwrapped(wrap, blank_lines, newline):
    blocks = ["風電計畫", *PARAGRAPHS]
    wrapped = (newline * (1 + blank_lines)).join(newline.join(wrap(block)) for block in blocks)
    assert sentences(wrapped) == sentences("\n".join(blocks))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_two_lines_are_enough(newline):
    line = "台積電今天宣布在高雄興建新廠，預計明年開始量"
    assert soft_breaks(f"{line}{newline}產。") == [(len(line), len(line + newline))]


def test_a_list_item_may_wrap_with_a_hanging_indent():
    text = "一、本會議由主席召集，並應於開會七日前\n    通知各委員，逾期者視為放棄出席的\n"
    assert len(sentences(text + "    權利。\n二、其他。")) == 2


def test_a_break_in_english_stands_for_a_space():
    wrapped = textwrap.fill(ENGLISH, 40)
    assert sentences(wrapped) == sentences(ENGLISH)
    assert [stands_for_space(wrapped, *span) for span in soft_breaks(wrapped)] == [True] * 4
    assert not stands_for_space("我用Goo\ngle搜尋", 5, 6)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PARAGRAPHS),
        "市政府宣布興建三座風力發電廠，環保團體憂心\n" + PARAGRAPHS[0],
        "會議紀錄\n今天討論了預算。",
        "Chapter One: The Beginning of It All\nIt was dark.",
        "1. 請大家準時出席今天下午的會議並攜帶資料\n2. 吃飯。",
        "白日依山盡，黃河入海流，\n欲窮千里目，更上一層樓。",
        "朝辭白帝彩雲間，\n千里江陵一日還。\n兩岸猿聲啼不住，\n輕舟已過萬重山。",
        "小明：你明天要不要一起去看電影\n小華：好啊我們幾點在哪裡見面\n小明：七點。",
        "我們今天要講的是機器學習\n它是人工智慧的一個分支\n可以從資料裡面學到規律\n那我們就開始吧。",
    ],
)
def test_other_line_ends_are_hard(text):
    assert soft_breaks(text) == []
