import pytest

from zh_pipeline.text.units import find_units


def cut(text, wraps=()):
    units = find_units(text, wraps)
    return [text[start:end] for start, end in zip(units.starts, units.ends, strict=True)]


@pytest.mark.parametrize(
    "units",
    [
        ["降", "3.41%", "，", "1,250.5", "億"],
        ["用", "iPhone15", "和", "ＡＢＣ", "、", "Москва"],
        ["見", "https://example.org/a?b=1", "，", "a.b@example.org", "。"],
        ["👨‍👩‍👧", "🇹🇼", "🇯🇵", "𠮷", "葛\U000e0100", "1️⃣"],
        ["越", "Vie\u0323\u0302t", "南"],
        ["カ", "ナ", "か\u3099"],
    ],
)
def test_units_stay_whole(units):
    assert cut("".join(units)) == units


def test_whitespace_divides_units_and_opens_words():
    assert cut(" 第3 12名\n") == ["第", "3", "12", "名"]
    assert find_units(" 第3 12名\n").opens_word.tolist() == [True, False, True, False]


def test_a_wrap_is_read_through():
    text = "達1,2\n50億\n元"
    assert cut(text, [(4, 5), (8, 9)]) == ["達", "1,2\n50", "億", "元"]
    assert not find_units(text, [(4, 5), (8, 9)]).opens_word[1:].any()
