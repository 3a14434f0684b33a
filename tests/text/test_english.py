import unicodedata

import pytest

from zh_pipeline.text.english import stem, token_spans


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("She didn't go.", "She did n't go ."),
        ("Xi-feng’s 3rd try...", "Xi - feng ’s 3rd try ..."),
        ("Mr. Lin paid U.S. $1,250.50", "Mr. Lin paid U.S. $ 1,250.50"),
        (unicodedata.normalize("NFD", "a café"), unicodedata.normalize("NFD", "a café")),
    ],
)
def test_tokens(text, tokens):
    assert [text[start:end] for start, end in token_spans(text)] == tokens.split()


@pytest.mark.parametrize(
    "forms",
    [
        "say said Says saying",
        "child children",
        "not n't n’t",
        "café cafe",
        "Mr. mr",
        "21st 21",
        "1,000 1000",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


def test_different_words_do_not():
    assert len({stem(word) for word in ("say", "see", "1.5", "15", "")}) == 5
