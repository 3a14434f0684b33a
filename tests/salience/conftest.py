import json
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "corpus" / "sample" / "summaries"


@pytest.fixture(scope="session")
def texts():
    """The sample documents by id."""
    lines = [line for path in SAMPLE.iterdir() for line in path.read_text("utf-8").splitlines()]
    return {row["id"]: row["text"] for row in map(json.loads, lines)}
