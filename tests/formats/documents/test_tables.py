import csv
import io

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reader import read_documents
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import Upload

A, B = "台積電今天宣布在高雄興建新廠。", '他說 "好"，\n營收達1,250億元。'
QUOTED = '"' + B.replace('"', '""') + '"'


def documents(content, name="a.csv", **settings):
    data = content.encode() if isinstance(content, str) else content
    reading = Reading(**{"warn": [].append} | settings)
    return [(row.id, row.text("text")) for row in read_documents(Upload(name, data), reading)]


@pytest.mark.parametrize(
    "table",
    [
        f"id,text\na,{A}\nb,{QUOTED}\n",
        f"\ufeff新聞\r\n\r\n ID ;標題;內容\r\na;建廠;{A}\r\n;;\r\nb;營收;{QUOTED}\r\n",
        f"Text\tnote\tid\n{A}\t\ta\n{QUOTED}\tx\tb",
        f"sep=|\nid|留言\na|{A}\nb|{QUOTED}\n",
    ],
)
def test_tables_as_people_save_them(table):
    assert documents(table) == [("a", A), ("b", B)]


@pytest.mark.parametrize(
    "table", [f"text\n{A}\n{QUOTED}\n", f"{A}\n{QUOTED}\n", f"{A}\tone\n{QUOTED}\ttwo\n"]
)
def test_one_column_or_no_header(table):
    assert documents(table) == [(0, A), (1, B)]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.text('中文 ",;|\t\n。', max_size=8).map("好{}".format), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_comes_back(texts, separator, quoting):
    # Such a cell of TSV can look just like two rows that have no quoting.
    assume(separator != "\t" or not any("\t" in text and "\n" in text for text in texts))
    stream, rows = io.StringIO(), [(str(n), text) for n, text in enumerate(texts)]
    csv.writer(stream, delimiter=separator, quoting=quoting).writerows([("id", "text"), *rows])
    assert documents(stream.getvalue()) == rows


def test_tsv_without_quoting_keeps_its_quotation_marks():
    rows = [("a", '"走吧。'), ("b", '好。"')]
    assert documents("id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in rows)) == rows


def test_a_guessed_column_is_announced_and_a_doubt_is_not_guessed():
    warnings = []
    assert documents(f"日期,留言\n1/2,{A}\n", warn=warnings.append) == [(0, A)]
    assert "headed '留言'" in warnings[0]
    table = f"問,答\n{A},{A[::-1]}\n"
    with pytest.raises(InputError, match=r"which column.*first row: 問, 答"):
        documents(table)
    assert documents(table, column="答") == documents(table, column="2") == [(0, A[::-1])]
    with pytest.raises(InputError, match="no column is 'body'"):
        documents(table, column="body")


def test_a_bad_row_stops_the_reading_or_is_rejected():
    table = f'id,text\na,{A}\nb,達1,250億\nc,"好"壞\n'.encode() + b"d,\xff\n" + f"e,{A}".encode()
    with pytest.raises(InputError, match=r"a\.csv:3: 3 cells where the table has 2"):
        documents(table.partition(b"\nc,")[0])
    places = []
    found = documents(table, encoding="utf-8", reject=lambda _, place, __: places.append(place))
    assert (found, sorted(places)) == ([("a", A), ("e", A)], ["a.csv:3", "a.csv:4", "a.csv:5"])


def test_a_workbook_with_a_title_notes_and_a_hidden_sheet():
    book = openpyxl.Workbook()
    book.active.append(["Checked in May"])
    for state in "visible", "hidden":
        sheet = book.create_sheet()
        sheet.sheet_state = state
        for row in ["新聞"], [], [None, "編號", "內容"], [None, 7, A], [None, 8, B], [None, 9]:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    warnings = []
    found = documents(stream.getvalue(), "a.xlsx", warn=warnings.append)
    assert found == [("7", A), ("8", B), ("9", "")]
    assert len(warnings) == 1
