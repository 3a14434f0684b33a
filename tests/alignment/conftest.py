import json
from pathlib import Path

import pytest

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.training.alignment.gold import Gold

ROOT = Path(__file__).parents[2]


def sample(name):
    row = json.loads((ROOT / f"corpus/sample/alignment/{name}.jsonl").read_text("utf-8"))
    return Gold(row["zh"], row["en"], [(bead["zh"], bead["en"]) for bead in row["beads"]])


@pytest.fixture(scope="session")
def aligner():
    return Aligner()


@pytest.fixture(scope="session")
def report():
    return sample("train")


@pytest.fixture(scope="session")
def story():
    return sample("dev")


@pytest.fixture(scope="session")
def raw_report():
    """The text of `report`, with its paragraphs."""
    return tuple((ROOT / f"examples/report.{code}.txt").read_text("utf-8") for code in ("zh", "en"))
