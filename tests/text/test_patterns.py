import re

import pytest

from zh_pipeline.text.patterns import EMAIL, LIST_MARKER, NUMBER, URL


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (URL, "見https://example.org/a?b=1，或", ["https://example.org/a?b=1"]),
        (URL, "(see www.example.org/a).", ["www.example.org/a"]),
        (URL, "at http://example.org/A_(b), ok", ["http://example.org/A_(b)"]),
        (EMAIL, "寄到a.b@example.org。 or c@d.tw.", ["a.b@example.org", "c@d.tw"]),
        (NUMBER, "3.41%與1,250.5億，12:00到1/3", ["3.41%", "1,250.5", "12:00", "1/3"]),
        (NUMBER, "３．４１％與１，２５０", ["３．４１％", "１，２５０"]),
        (NUMBER, "得1，250人來。1,2.", ["1", "250", "1", "2"]),
    ],
)
def test_matches_are_whole_and_capture_nothing(pattern, text, expected):
    assert re.findall(pattern, text) == expected


def test_list_markers():
    items = ["1. 開會", "2.1.開會", "一、開會", "（三）開會", "a) go", "- go", "①開會"]
    others = ["3.41%", "2019.", "一個人", "-5度", "1、2月"]
    assert [line for line in items + others if re.match(LIST_MARKER, line)] == items
