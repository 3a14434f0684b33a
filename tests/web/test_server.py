"""The command, and many clients at once."""

import random
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2

from zh_pipeline.cli.app import run
from zh_pipeline.web.server import listen


def test_clients_at_once_get_their_own_answers_and_leave_no_words_behind(client, nlp):
    chance = random.Random(0)
    names = ["".join(chance.choices("甲乙丙丁戊己庚辛壬癸", k=4)) + f"w{n}" for n in range(96)]
    paths = "parse", "summarize?keywords=3", "phrases"

    def ask(number):
        text = f"{names[number]}公司今年的咖啡出口增加了。"
        row = {"text": text, "zh": text, "vi": "Xuất khẩu cà phê của công ty năm nay đã tăng."}
        return client.post(f"/api/{paths[number % 3]}", json=row).raise_for_status().json()

    for number in range(3):
        ask(number)
    sizes = len([*nlp.vocab]), len(nlp.vocab.strings)  # len(vocab) never falls
    with ThreadPoolExecutor(16) as clients:
        together = list(clients.map(ask, range(len(names))))
    assert together == list(map(ask, range(len(names))))
    assert (len([*nlp.vocab]), len(nlp.vocab.strings)) == sizes


def test_serve_answers_on_loopback_and_stops_quietly():
    command = [sys.executable, "-m", "zh_pipeline", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\d+", process.stderr.readline())
            assert "<title>zh-pipeline" in httpx2.get(address, timeout=60, trust_env=False).text
        finally:
            process.send_signal(signal.SIGTERM)
        assert (process.stderr.read(), process.wait()) == ("", 143)


def test_a_port_in_use_is_one_line(capsys):
    with listen(0) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert re.fullmatch(r".*cannot listen on port \d+.*--port\n", capsys.readouterr().err)


def test_a_missing_extra_is_one_line(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert run(["serve"]) == 1
    assert capsys.readouterr().err.endswith("pip install 'zh-pipeline[web]'\n")
