"""The API gives what the commands give."""

import gzip
import importlib
import io
import json
from pathlib import Path

import openpyxl
import pytest

from zh_pipeline.cli.app import run

EXAMPLES = Path(__file__).parents[2] / "examples"
ZH, EN = ((EXAMPLES / f"report.{code}.txt").read_text("utf-8") for code in ("zh", "en"))
ROWS = {
    "parse": {"id": "a", "text": "台積電今天宣布在高雄興建新廠。𠮷野家\u2028开门了。"},
    "summarize": {"id": 7, "text": ZH},
    "align": {"id": ["x", 1], "zh": ZH, "en": EN},
    "links": {"zh": ["我", "買", "書"], "vi": ["tôi", "mua", "sách"]},
    "glossary": {"zh": ZH, "en": EN},
    "phrases": {
        "zh": "越南今年的咖啡出口增加了。",
        "vi": "Xuất khẩu cà phê của Việt Nam năm nay đã tăng.",
    },
}
SUBTITLES = "".join(
    f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{line}。\n\n"
    for n, line in enumerate(ZH.replace("\n", "").split("。")[:-1])
)


def command_formats(task):
    return importlib.import_module(f"zh_pipeline.cli.commands.{task}").FORMATS


def command_output(capfdbinary, *arguments):
    capfdbinary.readouterr()
    assert run([*map(str, arguments)]) == 0
    return capfdbinary.readouterr().out


@pytest.fixture
def row_file(task, tmp_path, monkeypatch, nlp):
    monkeypatch.setattr("zh_pipeline.load", lambda *_, **__: nlp)
    (tmp_path / "row.jsonl").write_text(json.dumps(ROWS[task]))
    return tmp_path / "row.jsonl"


@pytest.mark.parametrize("task", ROWS)
def test_an_answer_is_the_commands_row_and_fits_its_schema(client, capfdbinary, task, row_file):
    lines = command_output(capfdbinary, task, row_file, "-f", "jsonl").splitlines()
    expected = [json.loads(line) for line in lines]
    answer = client.post(f"/api/{task}", content=json.dumps(ROWS[task], indent=2)).json()
    assert expected
    assert answer == (expected if task == "glossary" else expected[0])
    if task != "glossary":
        files = {"file": ("a.jsonl", f"{json.dumps({'id': 0} | ROWS[task])}\n" * 2)}
        assert client.post(f"/api/{task}/upload", files=files).json() == expected * 2

    schema = importlib.import_module(f"zh_pipeline.web.tasks.{task}").TASK.row_out
    assert (
        schema.model_validate(expected[0]).model_dump(mode="json", exclude_unset=True)
        == expected[0]
    )


@pytest.mark.parametrize("task", ROWS)
def test_every_format_of_the_command_is_offered(client, task):
    parameters = client.get("/openapi.json").json()["paths"][f"/api/{task}"]["post"]["parameters"]
    [offered] = (entry["schema"]["enum"] for entry in parameters if entry["name"] == "format")
    assert set(offered) - {"json", "view"} == set(command_formats(task))


@pytest.mark.parametrize(
    ("task", "name", "options"),
    [
        ("parse", "conllu", {}),
        ("summarize", "jsonl", {"sentences": 2, "query": "颱風", "keywords": 3}),
        ("summarize", "jsonl", {"method": "bm25", "ratio": 0.3, "sections": 2}),
        ("align", "tmx", {"source_language": "en", "unit": "paragraph"}),
        ("align", "tsv", {"method": "gale-church", "min_confidence": 0.99}),
        ("links", "pharaoh", {}),
        ("glossary", "tbx", {"top": 2, "min_count": 3}),
        ("phrases", "tsv", {"threshold": 0.1}),
    ],
)
def test_options_and_formats_are_the_commands(client, capfdbinary, task, name, options, row_file):
    flags = [f"--{option.replace('_', '-')}={value}" for option, value in options.items()]
    response = client.post(f"/api/{task}", params=options | {"format": name}, json=ROWS[task])
    expected = command_output(capfdbinary, task, row_file, "-f", name, *flags)
    assert response.content == expected != b""
    assert response.headers["content-disposition"].startswith(f'attachment; filename="{task}.')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("報告.txt", ZH.replace("\n", "\r\n").encode("big5")),
        ("a.TXT.gz", gzip.compress(ZH.encode("utf-16"))),
        ("a.html", "".join(f"<p>{line}</p>" for line in ZH.splitlines()).encode()),
    ],
)
def test_an_upload_is_read_as_its_name_says(client, name, content):
    [row] = client.post("/api/summarize/upload", files={"file": (name, content)}).json()
    plain = client.post("/api/summarize", json={"text": ZH}).json()
    assert (row["id"], row["summary"]) == (name, plain["summary"])


def test_subtitles_keep_their_times(client):
    files = {"file": ("talk.srt", SUBTITLES)}
    response = client.post("/api/summarize/upload?format=srt&sentences=2", files=files)
    assert response.text.count(" --> ") == 2


def test_two_files_make_a_workbook_each_in_its_own_encoding(client):
    files = {
        "file": ("a.txt", ZH.encode("big5")),
        "other": ("b.txt", f"Café {EN}".encode("cp1252")),
    }
    response = client.post("/api/align/upload?format=xlsx&other_encoding=cp1252", files=files)
    rows = list(openpyxl.load_workbook(io.BytesIO(response.content)).active.values)
    assert rows[1][:2] == ("海港市社會福利年度報告", f"Café {EN.splitlines()[0]}")


def test_warnings_come_in_a_header_of_bounded_size(client):
    rows = "".join(json.dumps({"id": f"{'空' * 5000}\r\n", "text": ""}) + "\n" for _ in range(50))
    response = client.post("/api/summarize/upload", files={"file": ("a.jsonl", rows)})
    *warnings, rest = json.loads(response.headers["x-warnings"])
    assert (len(response.json()), rest) == (50, "and 45 more")
    assert all("no text" in warning for warning in warnings)
    assert len(response.headers["x-warnings"]) < 8000


def test_a_view_says_when_it_is_only_the_beginning(client):
    for count, shortened in (3000, False), (3001, True):
        view = client.post("/api/parse?format=view", json={"text": "好。" * count}).json()
        assert (len(view["documents"][0]["items"]), view["shortened"]) == (3000, shortened)


def test_the_offsets_in_a_view_find_the_words(client):
    row = {"zh": "𠮷田喜歡貓。\n我買了書。", "en": "Yoshida likes cats. I bought a book."}
    [shown] = client.post("/api/align?format=view", json=row).json()["documents"]
    linked = {
        tuple(text[start:end] for text, (start, end) in zip(bead["texts"], link, strict=True))
        for bead in shown["items"]
        for link in bead["links"]
    }
    assert {("貓", "cats"), ("書", "book")} <= linked

    row = {"zh": ["今天下雨。", ROWS["phrases"]["zh"]], "vi": ["Xin chào.", ROWS["phrases"]["vi"]]}
    [shown] = client.post("/api/phrases?format=view", json=row).json()["documents"]
    pairs = [(match["texts"], pair) for match in shown["items"] for pair in match["pairs"]]
    assert pairs
    for texts, pair in pairs:
        assert [text[a:b] for text, (a, b) in zip(texts, pair["spans"], strict=True)] == pair[
            "texts"
        ]
