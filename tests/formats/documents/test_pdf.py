import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents import pdf_layout
from zh_pipeline.formats.documents.pdf_layout import Line, Page
from zh_pipeline.formats.documents.reader import read_document
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import Upload

PROSE = (
    "市政府今天宣布，明年起將在沿海地區興建三座發電廠，地點分別在高雄、台南和屏東，" * 2 + "完。"
)


def paragraphs(data, **settings):
    return read_document(Upload("a.pdf", data), Reading(**settings)).split("\n\n")


def wrapped(text, width, x=20, y=340):
    return [
        (x, y - 15 * n, 10, text[n * width : (n + 1) * width])
        for n in range(-(-len(text) // width))
    ]


def test_a_paragraph_runs_over_pages_without_their_heads_and_numbers(pdf):
    lines = wrapped(PROSE, 25)
    pages = (
        [(20, 380, 10, "市政公報"), *body, (140, 15, 10, f"- {number} -")]
        for number, body in enumerate([[(20, 355, 14, "新聞"), *lines[:2]], lines[2:]], 1)
    )
    assert paragraphs(pdf(*pages)) == ["新聞", PROSE]


def test_two_columns(pdf):
    page = wrapped(PROSE[:48], 12) + wrapped(PROSE[48:], 12, x=160)
    assert paragraphs(pdf(page)) == [PROSE]


def test_vertical_text_that_comes_a_character_at_a_time():
    corners = [(260 - 15 * (n // 32), 350 - 10 * (n % 32)) for n in range(len(PROSE))]
    lines = [Line(c, x, y, x + 10, y + 10, 10) for c, (x, y) in zip(PROSE, corners, strict=True)]
    assert list(pdf_layout.paragraphs([Page(300, 400, lines)])) == [PROSE]


def test_short_lines_and_cells_stay_apart(pdf):
    lines = ["出席人員名單如下表所列", "王小明", "李大華"]
    page = [(20, 340 - 15 * n, 10, line) for n, line in enumerate(lines)]
    page += [(20, 200, 10, "小貓咪"), (150, 200, 10, "cat")]
    assert paragraphs(pdf(page)) == [*lines, "小貓咪", "cat"]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [("well-", "known", "well-known"), ("gov-", "ernment", "government")],
)
def test_a_hyphen_goes_only_if_it_split_a_word(pdf, end, start, joined):
    opening = "The government said on Monday that it would ask a"
    page = [(20, 340, 10, f"{opening} {end}"), (20, 325, 10, f"{start} firm.")]
    assert paragraphs(pdf(page)) == [f"{opening} {joined} firm."]


def test_loose_chinese_gains_no_spaces_and_keeps_its_own(pdf):
    page = [(20, 300, 10, "台積電說"), (65, 300, 10, "第一 第二"), (119, 300, 10, "之後的話")]
    assert paragraphs(pdf(page)) == ["台積電說第一 第二 之後的話"]


def test_radicals_and_ligatures_become_what_they_show(pdf):
    assert paragraphs(pdf([(20, 300, 10, "中⽂⺠主𠮷 ﬁne")])) == ["中文民主𠮷 fine"]


def test_scanned_pages_among_others_get_a_warning(pdf):
    warnings = []
    assert paragraphs(pdf(wrapped(PROSE, 25), None), warn=warnings.append) == [PROSE]
    assert "pages with pictures and no text: 2;" in warnings[0]


def test_what_has_no_usable_text_says_what_to_do(pdf):
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    for data, message in [
        (pdf(None, None), "no text layer.*ocrmypdf"),
        (pdf([(20, 300, 10, "\ue001\ue002\ue003")]), "fonts do not say.*ocrmypdf"),
        (pdf(wrapped(PROSE, 25), trailer=lock), "is locked"),
    ]:
        with pytest.raises(InputError, match=message):
            paragraphs(data)
