import json
from pathlib import Path

import pytest

from zh_pipeline.cli.app import run
from zh_pipeline.runs import corpus

EXAMPLES = Path(__file__).parents[2] / "examples"
ZH, EN, VI = (
    (EXAMPLES / f"report.{code}.txt").read_text("utf-8").strip().split("\n\n")
    for code in ("zh", "en", "vi")
)


@pytest.fixture(autouse=True)
def small_corpus(tmp_path, monkeypatch):
    """`in.jsonl` suits every command, and makes several batches and shards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(corpus, "BATCH_CHARACTERS", 500)
    monkeypatch.setattr(corpus, "SHARD_CHARACTERS", 1_500)
    rows = [
        {"id": n, "text": ZH[n % len(ZH)] + ZH[n // len(ZH)], "zh": ZH[n % len(ZH)]}
        | ({"en": EN[n % len(ZH)]} if n % 3 else {"vi": VI[n % len(ZH)]})
        for n in range(5 * len(ZH))
    ]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def cli(capsys):
    def call(line, status=0):
        result, printed = run([*line.split(), "--quiet"]), capsys.readouterr()
        assert result == status, printed.err
        return printed

    return call


@pytest.fixture
def joined():
    """Read the shards of a folder as one text."""
    return lambda name: "".join(p.read_text("utf-8") for p in sorted(Path(name).glob("part-*")))
