"""Mixed requests from 16 clients, bad ones among them: python benchmarks/web_load.py [COUNT]

Every text brings new words, so a vocabulary or cache that only grows would show as memory.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx2
from suite.inputs import news_documents
from suite.serving import serving
from timing import corpora, without_torch

from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.web.limits import CHARACTERS, JSON_BYTES

CLIENTS, WARM_UP, REQUESTS, STEP = 16, 500, 2000, 500
MOST_GROWTH = 0.03

Request = tuple[int, str, dict]
"""The status to expect, the path, and httpx's arguments."""


def good_requests(chance: random.Random) -> Iterator[Request]:
    news = read_rows(corpora() / "text/tainan_city_news/tainan_city_news.jsonl.xz")
    articles = {language: news_documents(language) for language in ("en", "vi")}
    for row in news:
        text, language = row.fields["text"][:1500], chance.choice(("en", "vi"))
        name = f" {chance.getrandbits(48):x}"  # there are few translations, so each gets a new word
        article = chance.choice(articles[language])
        pair = {side: [line + name for line in lines[:8]] for side, lines in article.items()}
        upload = {"file": ("news.txt", text.encode("gb18030"))}
        task, formats, body = chance.choice(
            [
                ("parse", "json conllu svg view", {"json": {"text": text}}),
                ("parse/upload", "jsonl html", {"files": upload}),
                ("summarize", "json text html view", {"json": {"text": text}}),
                ("summarize?keywords=5", "json", {"json": {"text": text}}),
                ("align", "json tmx xlsx view", {"json": pair}),
                ("links", "json pharaoh", {"json": {side: pair[side][0] for side in pair}}),
                ("glossary", "json tbx", {"json": pair}),
                ("phrases", "json tsv view", {"json": pair}),
            ]
        )
        joiner = "&" if "?" in task else "?"
        yield 200, f"/api/{task}{joiner}format={chance.choice(formats.split())}", body


def bad_request(chance: random.Random) -> Request:
    noise, fine = chance.randbytes(2000), {"json": {"text": "你好。"}}
    return chance.choice(
        [
            (422, "/api/parse", {"content": noise}),
            (422, "/api/parse", {"content": b'{"text": "\\ud800"}'}),
            (422, "/api/parse", {"content": b'{"text": ' + b"[" * 100_000}),
            (422, "/api/summarize?ratio=7", fine),
            (422, "/api/align", {"json": {"zh": 1, "en": None}}),
            (422, "/api/links?format=pdf", fine),
            (422, "/api/summarize/upload", {"files": {"file": ("a.docx", noise)}}),
            (422, "/api/align/upload", {"files": {"file": ("a.tmx", noise)}}),
            (422, "/api/parse", {"json": {"text": "好" * (CHARACTERS + 1)}}),
            (413, "/api/parse", {"content": (b" " * 100_000 for _ in range(JSON_BYTES // 90_000))}),
            (400, "/api/parse", fine | {"headers": {"Host": "example.org"}}),
            (403, "/api/parse", fine | {"headers": {"Origin": "https://example.org"}}),
            (404, "/api/translate", fine),
        ]
    )


def main() -> None:
    count, chance = int(sys.argv[1]) if sys.argv[1:] else REQUESTS, random.Random(0)
    good = good_requests(chance)
    requests = iter(lambda: bad_request(chance) if chance.random() < 0.2 else next(good), None)
    statuses, surprises, memory = Counter(), Counter(), []
    with without_torch(), serving() as server, ThreadPoolExecutor(CLIENTS) as clients:

        def send(request: Request) -> tuple[int | str, Request]:
            try:
                return server.client.post(request[1], **request[2]).status_code, request
            except httpx2.TransportError as error:
                return type(error).__name__, request

        for done in range(STEP - WARM_UP, count + 1, STEP):
            for status, (expected, path, _) in clients.map(send, islice(requests, STEP)):
                statuses[status] += done > 0
                if status != expected:
                    surprises[f"{path}: {status}, not {expected}"] += 1
            memory.append(server.megabytes())
            print(f"after {done:,} requests: {memory[-1]:.0f} MB", flush=True)
    growth = memory[-1] / memory[0] - 1
    print(f"memory: {growth:+.1%}; statuses: {dict(statuses)}")
    if surprises:
        sys.exit(f"unexpected answers: {dict(surprises)}")
    if growth > MOST_GROWTH:
        sys.exit("the server's memory has grown")


if __name__ == "__main__":
    main()
