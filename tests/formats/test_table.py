from zh_pipeline.formats.table import format_table


def test_columns_line_up_by_display_width():
    rows = [("N", "WORD", "TAG"), ("10", "台積電", "X"), ("2", "a", "")]
    assert format_table(rows, right=[0]) == " N  WORD    TAG\n10  台積電  X\n 2  a\n"


def test_a_cell_cannot_break_the_line_or_command_the_terminal():
    assert format_table([("a\r\nb\x1b[2J",)]) == "a b\ufffd[2J\n"


def test_wide_cells_go_on_over_further_lines():
    table = format_table([("今天天氣很好。", "a fine day today")], max_width=10)
    assert table == "今天天氣很  a fine day\n好。        today\n"
