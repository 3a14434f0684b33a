import bz2
import gzip
import io
import lzma
import sys

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reader import document_blocks, read_document, read_documents
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import Upload
from zh_pipeline.formats.folders import list_files

TITLE, BODY = "年度報告", "台積電今天宣布，將在高雄興建 2 座新廠。"
TEXT = f"{TITLE}\n\n{BODY}"


def read(name, content, **settings):
    data = content.encode() if isinstance(content, str) else content
    return read_document(Upload(name, data), Reading(**settings))


@pytest.fixture
def saved(word, odt, pdf):
    return {
        "a.txt": TEXT.encode("cp950"),
        "a.md": f"---\ntitle: x\n---\n# {TITLE}\n{BODY}\n".encode("utf-16"),
        "a.HTM": f"<title>x</title><h1>{TITLE}</h1><p>{BODY}".encode("cp950"),
        "a.docx": word("".join(f"<w:p><w:r><w:t>{p}</w:t></w:r></w:p>" for p in (TITLE, BODY))),
        "a.odt": odt(f"<text:h>{TITLE}</text:h><text:p>{BODY}</text:p>"),
        "a.pdf": pdf([(20, 300, 16, TITLE), (20, 270, 10, BODY)]),
        "a.csv": f"id,text\n1,{TITLE}\n2,{BODY}\n".encode("gb18030"),
        "a.jsonl": f'{{"text": "{TITLE}"}}\n{{"text": "{BODY}"}}\n'.encode(),
    }


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("", bytes), (".gz", gzip.compress), (".xz", lzma.compress), (".bz2", bz2.compress)],
)
def test_every_kind_gives_the_same_text_from_a_file_an_upload_or_stdin(
    saved, tmp_path, monkeypatch, suffix, pack
):
    for name, data in saved.items():
        (tmp_path / (name + suffix)).write_bytes(pack(data))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(data))))
        assert read_document(tmp_path / (name + suffix)) == TEXT, name
        assert read(name + suffix, pack(data)) == TEXT
        assert read_document("-", Reading(kind=name[2:])) == TEXT


def test_a_file_cut_short_anywhere_is_read_or_refused(saved):
    refused = 0
    for name, data in (saved | {"a.txt.gz": gzip.compress(saved["a.txt"])}).items():
        for length in 0, 3, len(data) // 2, len(data) - 30:
            try:
                read(name, data[:length], warn=[].append)
            except InputError as error:
                assert str(error).startswith(name)
                refused += 1
    assert refused >= 12


def test_the_name_of_an_upload_is_never_opened(tmp_path, monkeypatch):
    (tmp_path / "private.txt").write_text("private")
    monkeypatch.setattr(sys, "stdin", None)
    assert read(str(tmp_path / "private.txt"), "好") == read("-", "好") == "好"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>台<b>積</b>電<!-- x -->宣布<script>x</script>。", "台積電宣布。"),
        ("<p>高\n  雄 and\nTainan</p>", "高雄 and Tainan"),
        ("<nav>選單</nav>正文<br>次行<footer>版權</footer>", "正文\n次行"),
        ("<div>廣告</div><main><p>正文</p></main>之後", "正文"),
        ("<main></main><p>正文", "正文"),
        ("<article>正文<footer>作者</footer></article>", "正文\n\n作者"),
        ("<p hidden>藏</p><p style='display: none'>藏</p>甲<i hidden>藏</i>乙", "甲乙"),
        ("<ruby>漢<rp>(</rp><rt>ㄏㄢˋ</rt><rp>)</rp></ruby>字", "漢字"),
        (
            "<pre>床前明月光\n<b>疑是</b>地上霜\n舉頭</pre>\n望\n月",
            "床前明月光\n疑是地上霜\n舉頭\n\n望月",
        ),
        ('<?xml version="1.0" encoding="big5"?><p>&lt;甲&amp;&#20057;', "<甲&乙"),
        ("<html><body>甲</body></html><p>乙", "甲\n\n乙"),
        ("<font>字" * 1000, "字" * 1000),
        ("<!-- nothing -->", ""),
        ("", ""),
    ],
    ids=lambda value: value[:12],
)
def test_html(markup, text):
    assert read("a.html", markup) == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("見[**官網**](https://example.org)與`代碼`![圖](a.png)。", "見官網與代碼。"),
        ("**重點：**內容", "重點：內容"),
        ("高\n雄 and\nTainan。\n下一句", "高雄 and Tainan。\n下一句"),
        ("- 甲\n- 乙\n\n> 丙\n\n```\ncode\n```", "甲\n\n乙\n\n丙"),
        ("    縮排的段落。", "縮排的段落。"),
        ("---\n\n甲\n\n---\n\n乙", "甲\n\n乙"),
    ],
)
def test_markdown(source, text):
    assert read("a.md", source) == text


def test_word_shows_its_changes_accepted(word):
    def run(text, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"

    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('框')}</w:p></w:txbxContent></w:pict></w:r>"
    body = (
        f"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run('甲')}{box}<w:ins>{run('乙')}</w:ins>"
        f"<w:del>{run('刪')}</w:del>{run('藏', '<w:vanish/>')}"
        "<w:r><w:instrText>PAGE</w:instrText><w:br/></w:r>"
        f"<w:sdt><w:sdtContent>{run('丙')}</w:sdtContent></w:sdt></w:p>"
    )
    assert read("a.docx", word(body)) == "甲乙\n丙\n\n框"


def test_opendocument_leaves_out_notes_and_deletions(odt):
    body = (
        "<text:tracked-changes><text:p>刪</text:p></text:tracked-changes><text:p>甲<text:note>"
        "<text:p>註</text:p></text:note>乙<text:s/>A<text:line-break/>丙</text:p>"
    )
    assert read("a.odt", odt(body)) == "甲乙 A\n丙"


def test_tables_keep_their_cells(word, odt):
    cells = "貓", "", "cat"
    files = {
        "a.html": f"<table><tr><td><table><tr>{''.join(f'<td>{c}' for c in cells)}</table></table>",
        "a.md": "|貓||cat|\n|-|-|-|\n",
        "a.docx": word(
            "<w:tbl><w:tr>"
            + "".join(f"<w:tc><w:p><w:r><w:t>{c}</w:t></w:r></w:p></w:tc>" for c in cells)
            + "</w:tr></w:tbl>"
        ),
        "a.odt": odt(
            "<table:table-row>"
            + "".join(f"<table:table-cell><text:p>{c}</text:p></table:table-cell>" for c in cells)
            + "</table:table-row>"
        ),
    }
    for name, data in files.items():
        upload = Upload(name, data.encode() if isinstance(data, str) else data)
        assert document_blocks(upload) == [list(cells)], name


def test_subtitles_read_as_their_text():
    cues = "1\n00:00:01,000 --> 00:00:02,000\n<i>今天天氣很好。</i>\nIt is a fine day.\n"
    assert read("a.srt", cues) == "今天天氣很好。"


def test_a_named_field_of_jsonl():
    upload = Upload("a.jsonl", '{"id": "a", "body": "好"}'.encode())
    [row] = read_documents(upload, Reading(column="body"))
    assert (row.id, row.text("text")) == ("a", "好")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.doc", "", "save it as .docx"),
        ("a.tmx", "", "cannot read tmx here"),
        ("a.docx", "text", "not a Word file"),
        ("a.odt", "text", "not an OpenDocument text"),
        ("a.pdf", "text", "not a PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is locked"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "Office 97-2003"),
        ("page", "<!DOCTYPE html><p>好", "pass --input-format html"),
        ("a.txt", "WEBVTT\n\n", "pass --input-format subtitles"),
        ("a.txt", '{"text": "好"}', "pass --input-format jsonl"),
    ],
)
def test_what_cannot_be_read_gets_advice(name, content, message):
    with pytest.raises(InputError, match=f"^{name}: .*{message}"):
        read(name, content)


def test_a_locked_opendocument(odt):
    with pytest.raises(InputError, match="is locked"):
        read("a.odt", odt("", manifest="<encryption-data/>"))


def test_a_folder_gives_its_documents_in_natural_order(tmp_path):
    for name in "ch10.txt ch2.PDF part/a.md.gz .git/x.txt ~$ch2.docx logo.png talk.wav".split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "part/up").symlink_to(tmp_path)
    warnings = []
    files = list_files([tmp_path], warnings.append, also=["wav"])
    assert [file.name for file in files] == ["ch2.PDF", "ch10.txt", "a.md.gz", "talk.wav"]
    assert warnings == [f"{tmp_path}: left out 1 with no suffix of a document: logo.png"]


def test_real_subtitles(corpora):
    files = list_files([corpora / "speech/subtitles"], [].append)
    texts = [read_document(file) for file in files if file.suffix in (".srt", ".vtt")]
    assert len(texts) == 5
    assert all(not text.isascii() and "-->" not in text for text in texts)
