import json
import random
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train

from zh_pipeline.cli.app import run
from zh_pipeline.errors import InputError
from zh_pipeline.speech import breaks
from zh_pipeline.training.speech import __main__ as steps
from zh_pipeline.training.speech.breaks import labelled_gaps, train_breaks
from zh_pipeline.training.speech.errors import Mishearing

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def talks(tmp_path_factory):
    """Short synthetic talks, converted for training."""
    folder, rng = tmp_path_factory.mktemp("talks"), random.Random(0)
    sentences = [
        "".join(chr(0x4E00 + rng.randrange(3000)) for _ in range(7)) + "。" for _ in range(99)
    ]
    (folder / "text.jsonl").write_text(json.dumps({"sentences": sentences, "summary": "無"}))
    for seed, (name, count) in enumerate([("train", 5), ("dev", 3)]):
        steps.synthesize(folder / "text.jsonl", folder / f"{name}.jsonl", count, seed)
        steps.convert(folder / f"{name}.jsonl", folder / f"{name}.spacy")
    return folder


def test_only_prosody_finds_the_stressed_sentences(talks):
    steps.groups(talks / "train.spacy", talks / "dev.spacy", talks / "scores.json")
    scores = {k: v["rouge_2_f"] for k, v in json.loads((talks / "scores.json").read_text()).items()}
    assert min(scores[group] for group in ("prosody", "pitch", "energy", "all")) > 0.6
    assert max(scores[group] for group in ("default", "lexical", "relevance", "duration")) < 0.4


def test_a_trained_pipeline_is_saved_and_listens(talks, capsys):
    paths = {f"paths.{name}": str(talks / f"{name}.spacy") for name in ("train", "dev")}
    overrides = paths | {"components.zh_salience.ranker.groups": ["pitch", "energy"]}
    train(ROOT / "configs" / "prosody.cfg", talks / "model", overrides=overrides)
    model = talks / "model" / "model-best"
    assert spacy.load(model).meta["performance"]["rouge_2_f"] > 0.8
    with pytest.raises(InputError, match="needs a Doc with its recording"):
        assert spacy.load(model)("沒有聲音。只有文字。")._.summary

    command = ["summarize", str(talks / "dev-0.json"), "--model", str(model), "-f", "jsonl"]
    assert run(command) == 1 and "prosody needs sound" in capsys.readouterr().err
    assert run([*command, "--audio", str(talks / "dev-0.wav"), "--sentences", "2"]) == 0
    wanted = json.loads((talks / "dev.jsonl").read_text("utf-8").splitlines()[0])["summary"]
    assert sorted("".join(json.loads(capsys.readouterr().out)["summary"])) == sorted(wanted)


def test_the_model_of_breaks_learns_a_text():
    texts = ["今天下雨，我們不出門（笑）。明天是3.5度\n"] * 50
    symbols, labels = labelled_gaps(texts)
    assert labels[:14].tolist() == [0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0]
    rows = breaks.feature_rows(breaks.padded(symbols), np.arange(len(symbols)))
    chances = breaks.chances_of(breaks.STEP * train_breaks(texts, 10)[rows].sum(axis=0))
    assert np.array_equal(chances.argmax(axis=1)[1:], labels[1:])


@pytest.mark.parametrize("rate", [0, 0.2, 0.4])
def test_mishearing_keeps_the_sound_and_meets_its_rate(rate):
    sounds = {"是": "shi", "十": "shi", "绿": "lv", "旅": "lv", "路": "lu"}
    said = "是十綠旅路，" * 1000
    heard = Mishearing(sounds, said)(said, rate, random.Random(0))
    swaps = [a + b for a, b in zip(said, heard, strict=True) if a != b]
    assert set(swaps) <= {"是十", "十是", "綠旅", "旅綠"}
    assert len(swaps) / 5000 == pytest.approx(rate, abs=0.02)


def test_errors_cost_more_as_heard_than_as_said(corpora, tmp_path):
    steps.errors(corpora, tmp_path / "errors.json", method=["default"], sample=10)
    table = json.loads((tmp_path / "errors.json").read_text())
    clean, noisy = (table[f"vcsum {rate}"]["default"] for rate in ("0%", "40%"))
    assert clean["heard_rouge_2_f"] == clean["said_rouge_2_f"]
    assert noisy["heard_rouge_2_f"] < 0.7 * noisy["said_rouge_2_f"]
