import openpyxl
import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.delimited import tsv_line
from zh_pipeline.formats.bitext.folders import pair_folders
from zh_pipeline.formats.bitext.pairs import read_pairs

PAIRS = [("社會福利", "social welfare"), ("他說：「好。」", 'He said, "Good."')]
ESCAPED = '"He said, ""Good."""'


@pytest.mark.parametrize(
    "text",
    [
        '社會福利\tsocial welfare\n他說：「好。」\tHe said, "Good."\n',
        f"My terms\n\nEnglish\tnote\t中文\r\nsocial welfare\t\t社會福利\r\n"
        f"\t\t\r\n{ESCAPED}\tok\t他說：「好。」\r\n",
        f"\ufeffSource,Target\n社會福利,social welfare\n他說：「好。」,{ESCAPED}\n",
        f"id-1;社會福利;social welfare;noun\nid-2;他說：「好。」;{ESCAPED};\n",
        f"1,social welfare,社會福利,ok\n2,{ESCAPED},他說：「好。」,ok\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, text):
    path = tmp_path / "terms.csv"
    path.write_bytes(text.encode())
    assert read_pairs(path) == PAIRS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("貓\tcat\n狗 dog\n魚\tfish\n", r"terms.tsv:2: one cell"),
        ("cat\tchat\n", "no columns of Chinese"),
        ("", "no columns"),
        ("zh\ten\n貓\t\n", "no row has both"),
        ("貓\tbook\n狗\tbook\n", "no columns"),
        ('貓,"cat\n', "not valid CSV"),
    ],
)
def test_a_bad_table_is_named(tmp_path, text, message):
    (tmp_path / "terms.tsv").write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / "terms.tsv")


@pytest.mark.parametrize(
    "cell", ["=1+1", "@sum(1)", "+1", "-2+cmd|x", '"=1"', "'=1", "- Hi.", '"Hi."']
)
def test_tsv_guards_formulas_and_reads_them_back(tmp_path, cell):
    line = tsv_line(["你好", cell, "hello there"])
    assert line.split("\t")[1] == (cell if "Hi" in cell else f"'{cell}")
    (tmp_path / "a.tsv").write_text("zh\ten\n" + line, "utf-8")
    assert read_pairs(tmp_path / "a.tsv") == [("你好", cell)]


def test_entries_are_not_taken_for_headers_or_cut_at_a_quoted_tab(tmp_path):
    (tmp_path / "a.tsv").write_text('貓\tcat\n翻譯\ttranslation\n狗\t"a\tdog"\n', "utf-8")
    assert read_pairs(tmp_path / "a.tsv") == [
        ("貓", "cat"),
        ("翻譯", "translation"),
        ("狗", "a\tdog"),
    ]


def test_a_workbook_with_a_title_and_other_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("Read me").append(["Checked in May"])
    sheet = book.create_sheet()
    for row in ["Glossary"], [], ["EN-US", "ZH-TW"], *(pair[::-1] for pair in PAIRS), [2024, 2024]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_pairs(tmp_path / "a.xlsx") == [*PAIRS, ("2024", "2024")]


def test_tmx_in_utf16_with_inline_codes(tmp_path):
    (tmp_path / "a.TMX").write_text(
        '<?xml version="1.0" encoding="UTF-16"?><tmx><body><tu>'
        '<tuv lang="EN-GB"><seg><bpt i="1">&lt;b></bpt>social <hi>welfare</hi></seg></tuv>'
        '<tuv lang="fr"><seg>aide</seg></tuv>'
        '<tuv xml:lang="zh_Hant"><seg>社會<ph>{1}</ph>福利</seg></tuv></tu></body></tmx>',
        "utf-16",
    )
    assert read_pairs(tmp_path / "a.TMX") == PAIRS[:1]


def test_tmx_cannot_read_other_files(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "a.tmx").write_text(
        f'<!DOCTYPE tmx [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><tmx><tu>'
        '<tuv lang="zh"><seg>貓</seg></tuv><tuv lang="en"><seg>cat &e;</seg></tuv></tu></tmx>',
        "utf-8",
    )
    [(_, english)] = read_pairs(tmp_path / "a.tmx")
    assert "private" not in english


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tmx", "<tmx><tu>", "not valid XML"),
        ("a.tmx", '<tmx><tu><tuv lang="fr"><seg>a</seg></tuv></tu></tmx>', "languages found: fr"),
        ("a.xlsx", "text", "not an Excel workbook"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / name)


@pytest.mark.parametrize(
    "name",
    [
        "heartsome/ImportTMXTest.tmx",
        "heartsome/UTF-16LE.TMX",
        "heartsome/utf-16be.tmx",
        "heartsome/utf-8.tmx",
        "omegat/project_save.tmx.xz",
        "pontoon/zh-HK_pontoon.tmx",
    ],
)
def test_memories_that_real_tools_saved(corpora, name):
    pairs = read_pairs(corpora / "bitext/tmx" / name)
    assert sum(not zh.isascii() and bool(en) for zh, en in pairs) >= len(pairs) / 2 > 0


def test_folders_pair_by_name_less_a_language(tmp_path):
    zh = "ch10.zh-TW.txt ch2_zh.txt Garden.txt part/a.zh 年報中文版.docx lone.txt .DS_Store"
    en = "ch10.en.txt ch2-EN.md garden.txt part/a.en 年報英文版.docx gard.txt"
    for folder, names in ("zh", zh), ("en", en):
        (tmp_path / folder / "part").mkdir(parents=True)
        for name in names.split():
            (tmp_path / folder / name).touch()
    pairs, unpaired = pair_folders(tmp_path / "zh", tmp_path / "en")
    assert [name for name, _, _ in pairs] == ["Garden", "ch2", "ch10", "part/a", "年報"]
    assert [path.name for path in unpaired] == ["lone.txt", "gard.txt"]
