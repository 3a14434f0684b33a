import json
import lzma
import shutil
from pathlib import Path

import pytest
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train

from zh_pipeline.cli.app import run
from zh_pipeline.errors import InputError
from zh_pipeline.salience import component  # noqa: F401
from zh_pipeline.salience.methods import METHODS
from zh_pipeline.training.salience import __main__ as steps
from zh_pipeline.training.salience.corpora import GENRES, read_summarized, texts_in

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "corpus" / "sample" / "summaries"


@pytest.fixture(scope="module")
def background(tmp_path_factory):
    """Every model of the paper, built on the sample."""
    folder = tmp_path_factory.mktemp("salience")
    rows = [json.loads(line) for line in (SAMPLE / "train.jsonl").read_text("utf-8").splitlines()]
    packed = lzma.compress("\n".join(json.dumps(row | {"title": "標題"}) for row in rows).encode())
    for name in GENRES.values():
        (folder / "summaries" / name).mkdir(parents=True)
        (folder / "summaries" / name / "train.jsonl.xz").write_bytes(packed)
    steps.segment(SAMPLE, folder / "words.jsonl")
    steps.background(folder / "words.jsonl", folder / "background", width=8)
    steps.svm(folder, folder / "background")
    return folder / "background"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_ranks_every_document(method, background, tmp_path, capsys):
    rows = tmp_path / "rows.jsonl"
    shutil.copy(SAMPLE / "dev.jsonl", rows)
    with rows.open("a") as file:
        for sentences in ([], ["好"], ["。"], ["", "龘靐。", "！", "龘靐。"], ["好。"] * 7):
            print(json.dumps({"sentences": sentences}), file=file)
    options = ["--method", method, "--background", str(background), "--format", "jsonl"]
    assert run(["summarize", str(rows), *options]) == 0
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [len(result["summary"]) for result in results[3:]] == [0, 1, 0, 1, 1]
    for sentences in (result["sentences"] for result in results[:3]):
        assert sorted(s["rank"] for s in sentences) == list(range(len(sentences)))
        assert len({s["salience"] for s in sentences}) > 2


def test_the_table_sets_our_methods_beside_sumy(background, tmp_path, capsys):
    pytest.importorskip("sumy")
    steps.compare(SAMPLE / "dev.jsonl", tmp_path / "table.json", background)
    printed = capsys.readouterr().out
    assert all(f"\n{name} " in printed for name in (*METHODS, "sumy-lexrank"))
    scores = json.loads((tmp_path / "table.json").read_text())["dev.jsonl"]
    assert 0 < scores["sumy-textrank"]["rouge_1_f"] < 1


@pytest.mark.parametrize("ranker", ["default", "svm"])
def test_spacy_train_and_evaluate(ranker, tmp_path):
    for split in ("train", "dev"):
        steps.convert(SAMPLE / f"{split}.jsonl", tmp_path / f"{split}.spacy")
    overrides = {f"paths.{split}": str(tmp_path / f"{split}.spacy") for split in ("train", "dev")}
    overrides["components.zh_salience.ranker"] = ranker
    train(ROOT / "configs" / "salience.cfg", tmp_path, overrides=overrides)
    part = "network" if ranker == "default" else "svm"
    assert (tmp_path / "model-best" / "zh_salience" / f"{part}.npz").exists()
    assert evaluate(str(tmp_path / "model-best"), tmp_path / "train.spacy")["rouge_l_f"] > 0.1


def test_a_folder_of_mixed_files(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "a.TXT").write_bytes("圖書館今天宣布延長開放時間。".encode("big5"))
    (tmp_path / "deep" / "b.jsonl.xz").write_bytes(lzma.compress('{"text": "乙"}'.encode()))
    (tmp_path / "picture.png").write_bytes(b"\x89PNG")
    assert list(texts_in(tmp_path)) == ["圖書館今天宣布延長開放時間。", "乙"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lzma.compress(b'{"text": "a"}'), r'rows\.jsonl\.xz:1: the row has no "summaries"'),
        (lzma.compress(b'{"text": "a", "summary": " "}'), "the summary is empty"),
        (lzma.compress(b""), "no documents"),
        (lzma.compress(b"{}")[:-9], "damaged"),
    ],
    ids=range(4),
)
def test_bad_training_data_is_named(tmp_path, content, message):
    (tmp_path / "rows.jsonl.xz").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_summarized(tmp_path / "rows.jsonl.xz")
