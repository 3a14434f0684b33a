import random
import textwrap
import unicodedata
from pathlib import Path

import pytest

from zh_pipeline.text.composition import as_if_composed
from zh_pipeline.text.sentences import sentence_spans

REPORT = (Path(__file__).parents[2] / "examples/report.vi.txt").read_text("utf-8")


def sentences(text):
    return [unicodedata.normalize("NFC", text[a:b]) for a, b in sentence_spans(text)]


def test_offsets_lead_back_to_the_text_as_written():
    letters = as_if_composed(lambda text: [(n, n + 1) for n in range(len(text))])
    rng = random.Random(0)
    for _ in range(100):
        pieces = [
            unicodedata.normalize(rng.choice(["NFC", "NFD"]), char)
            for char in rng.choices("aệữ Đ.經é", k=12)
        ]
        text = "".join(pieces)
        assert [text[a:b] for a, b in letters(text)] == pieces


@pytest.mark.parametrize("width", [70, 1000])
def test_nfd_has_the_sentences_of_nfc(width):
    text = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in REPORT.split("\n\n"))
    assert len(sentences(text)) == 15
    assert sentences(unicodedata.normalize("NFD", text)) == sentences(text)


@pytest.mark.parametrize(
    "cut",
    [
        "Ông đến Ý.|Bà ở châu Á.|Mọi người vui.",
        "TS. Lan sống ở Q. 1, TP. Hồ Chí Minh.|Có táo, cam, v.v.|Họ rất vui.",
        "Đó là đột biến gen.|Có 5 ca.|3 người đã khỏi.",
        "Điều 1. Xem tr. 15 của BS. Lan.",
    ],
)
def test_vietnamese_sentence_ends(cut):
    for form in "NFC", "NFD":
        assert sentences(unicodedata.normalize(form, cut.replace("|", " "))) == cut.split("|")
