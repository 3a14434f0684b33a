import pytest

from zh_pipeline.formats.chunks import MAX_SENTENCE_CHARACTERS, split_chunks
from zh_pipeline.text.sentences import sentence_spans

PROSE = "".join(
    f'第{n}天，他說："我們走吧。"大家讀了《為什麼？》這本書，花了{n}.5小時。Mr. Li agreed. '
    for n in range(400)
)


def cut(text, width):
    return [text[i : i + width] for i in range(0, len(text), width)]


@pytest.mark.parametrize(
    "text",
    [
        PROSE,
        PROSE.replace("書，", "書。\n\u3000\u3000"),
        "\n".join(cut(PROSE.replace(" ", ""), 35)),
    ],
    ids=["one line", "paragraphs", "wrapped"],
)
def test_chunks_have_the_sentences_of_the_whole(text):
    chunks = list(split_chunks(cut(text, 777), size=2_000))
    assert "".join(chunks) == text
    assert len(chunks) > 5
    found = [chunk[start:end] for chunk in chunks for start, end in sentence_spans(chunk)]
    assert found == [text[start:end] for start, end in sentence_spans(text)]


def test_only_an_endless_sentence_is_cut():
    assert list(split_chunks(["中" * 50_000])) == ["中" * 50_000]
    endless = "葛\U000e0100字" * MAX_SENTENCE_CHARACTERS
    chunks = list(split_chunks(cut(endless, 10_000)))
    assert "".join(chunks) == endless
    assert max(map(len, chunks)) < 1.1 * MAX_SENTENCE_CHARACTERS
    assert not any(chunk.startswith("\U000e0100") for chunk in chunks)
