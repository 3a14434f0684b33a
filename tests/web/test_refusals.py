"""Bad requests get one line and a 4xx status."""

import gzip
import json
import sys

import pytest

from zh_pipeline.web import limits

TEXT = {"text": "你好。"}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("parse", b"", "one JSON object"),
        ("parse", b'[{"text": "a"}]', "one JSON object"),
        ("parse", b'{"text": "a"}\n{"text": "b"}', "not valid JSON"),
        ("parse", b'{"text": "a\nb"}', "not valid JSON"),
        ("parse", b'{"text": "\\ud800"}', "surrogate"),
        ("parse", b'{"text": "\xa7A\xa6n"}', "body:1"),
        ("parse", b'{"text": ' + b"[" * 100_000, "too deep"),
        ("parse", b'{"txt": "a"}', 'no "text"'),
        ("parse?format=pdf", TEXT, "format"),
        ("parse?fromat=svg", TEXT, "fromat"),
        ("parse?model=/tmp", TEXT, "model"),
        ("summarize?ratio=nan", TEXT, "ratio"),
        ("summarize?ratio=0.2&chars=9", TEXT, "impossible budget"),
        ("summarize?method=spacy.LookupsDataLoader.v1", TEXT, "method"),
        ("summarize?format=srt", TEXT, "srt"),
        ("align", {"zh": "It rains today.", "en": "今天下雨了。"}, "wrong order"),
        ("align?method=best", {"zh": "雨", "en": "rain"}, "gale-church"),
        ("links", {"zh": [1], "en": []}, "list of strings"),
        ("phrases", {"zh": "Hôm nay trời mưa.", "vi": "今天下雨了。"}, "wrong order"),
        ("parse", {"text": "好" * (limits.CHARACTERS + 1)}, "1,000,000 characters"),
        ("align", {"zh": "好" * 600_000, "en": "a" * 600_000}, "1,000,000 characters"),
        ("summarize", {"sentences": [""] * 1_500_000}, "1,000,000 characters"),
        ("summarize", {"sentences": ["好"] * (limits.SENTENCES + 1)}, "100,000 sentences"),
        ("parse/upload", TEXT, "file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_or_option(client, path, body, cause):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    response = client.post(f"/api/{path}", content=content)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK\3\4 broken", "a.docx"),
        ("a.mp3", b"ID3", "zh-pipeline summarize"),
        ("a.txt", "你好".encode("big5") + b"\xff\xff", " encoding"),
        ("a.txt.gz", gzip.compress(b" " * (limits.UPLOAD_BYTES + 1)), "20,000,000 bytes"),
        ("a.jsonl", b'{"text": ""}\n' * (limits.RECORDS + 1), "20,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file(client, name, content, cause):
    response = client.post("/api/summarize/upload", files={"file": (name, content)})
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert "--" not in response.json()["detail"]


def test_a_second_file_is_not_ignored(client):
    files = {"file": ("a.txt", "你好。"), "other": ("b.txt", "再見。")}
    assert client.post("/api/parse/upload", files=files).status_code == 400
    twice = [("file", part) for part in files.values()]
    assert client.post("/api/align/upload", files=twice).status_code == 422


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_is_limited_whether_or_not_it_states_its_size(client, is_chunked):
    def status(path, start, size, **headers):
        parts = [start, b" " * (size - len(start))]
        content = iter(parts) if is_chunked else b"".join(parts)
        return client.post(path, content=content, headers=headers).status_code

    assert status("/api/parse", b'{"text": ""}', limits.JSON_BYTES) == 200
    assert status("/api/parse", b'{"text": ""}', limits.JSON_BYTES + 1) == 413
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=b"}
    assert status("/api/parse/upload", part, limits.UPLOAD_BYTES + 1, **form) == 413


def test_an_upload_may_be_larger_than_a_json_body(client):
    padded = b'{"text": "a"}' + b" " * limits.JSON_BYTES
    assert client.post("/api/parse/upload", files={"file": ("a.jsonl", padded)}).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "example.org"}, 400),
        ({"Host": "127.0.0.1.example.org"}, 400),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_only_this_site_is_served(client, headers, status):
    response = client.post("/api/parse", json=TEXT, headers=headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


def test_a_full_queue_says_to_come_back(client, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 0)
    assert client.post("/api/parse", json=TEXT).status_code == 429
    assert client.get("/").status_code == 200


def test_no_path_that_a_request_names_is_opened(client, tmp_path):
    named = tmp_path / "private.txt"
    named.write_text("私人的文字。", "utf-8")
    touched = []
    sys.addaudithook(
        lambda event, arguments: (
            event in ("open", "os.scandir", "os.listdir")
            and str(tmp_path) in str(arguments[0])
            and touched.append(arguments[0])
        )
    )
    files = {"file": (str(named), "今天下雨了。"), "other": (str(tmp_path), "It rained today.")}
    [row] = client.post("/api/align/upload", files=files).json()
    assert row["zh"] == ["今天下雨了。"]
    for task in "parse", "summarize", "links", "phrases":
        for name in str(named), str(tmp_path), "-":
            response = client.post(f"/api/{task}/upload", files={"file": (name, "雨 ||| rain")})
            assert response.status_code < 500
    for path in f"/static/{named}", "/static/..%2Fapp.py", "/docs", "/redoc":
        assert client.get(path).status_code == 404
    assert not touched
    named.read_text("utf-8")
    assert touched
