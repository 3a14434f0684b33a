import json

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import dump_row, read_rows


def rows(tmp_path, content):
    (tmp_path / "in.jsonl").write_text(content, "utf-8")
    return list(read_rows(tmp_path / "in.jsonl"))


def test_rows_keep_their_id_or_get_their_index(tmp_path):
    first, second = rows(tmp_path, '{"id": "a", "text": "好"}\r\n\n{"zh": ["一", "二"]}')
    assert (first.id, first.text("text")) == ("a", "好")
    assert (second.id, second.text_or_list("zh")) == (1, ["一", "二"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": ', "not valid JSON"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "too deep"),
        ('{"text": "\\ud83d"}', "surrogate"),
        ('{"body": "好"}', r'no "text" \(its fields: body\)'),
        ('{"text": 3}', "must be a string"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, line, message):
    with pytest.raises(InputError, match=f"in.jsonl:2: .*{message}"):
        rows(tmp_path, "\n" + line)[0].text("text")


def test_a_dumped_row_is_one_readable_line():
    row = {"text": "中\u2028文\n"}
    assert dump_row(row) == '{"text": "中\\u2028文\\n"}\n'
    assert json.loads(dump_row(row)) == row
