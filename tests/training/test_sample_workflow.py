import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import spacy

ROOT = Path(__file__).parents[2]


@pytest.fixture
def project(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in ("configs", "corpus/sample"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def run_workflow(project, name, *options, **variables):
    command = [sys.executable, "-m", "spacy", "project", "run", name, ".", *options]
    env = os.environ | {"HF_HUB_OFFLINE": "1"} | variables
    return subprocess.run(command, cwd=project, env=env, capture_output=True, text=True)


def test_the_sample_workflow_ends_in_a_package(project):
    result = run_workflow(project, "sample")
    assert result.returncode == 0, result.stdout + result.stderr
    assert json.loads((project / "metrics/sample_parser.json").read_text())["words_f"] > 0.5
    (wheel,) = project.glob("packages/zh_sample_parser-*/dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(project / "unpacked")
    (pipeline,) = project.glob("unpacked/zh_sample_parser/zh_sample_parser-*")
    assert spacy.load(pipeline)("你要去哪裡？").has_annotation("DEP")


def test_the_finetune_workflow_ends_in_a_pipeline(project):
    result = run_workflow(project, "finetune", "--vars.finetune_steps", "25")
    assert result.returncode == 0, result.stdout + result.stderr
    doc = spacy.load(project / "training/finetune/exported")("他們買了三本書。")
    assert doc[:].root.text == "買"


def test_broken_conllu_is_named_and_leaves_no_output(project):
    (project / "broken.conllu").write_text("1\t好\n", "utf-8")
    result = run_workflow(project, "finetune", "--vars.my_train", "broken.conllu")
    assert result.returncode != 0
    tree, count = result.stderr.splitlines()
    assert tree.startswith("left out: broken.conllu:1: ")
    assert count == "error: broken.conllu: no sentences; 1 malformed tree left out"
    assert not list(project.glob("corpus/finetune/*"))


def test_missing_and_damaged_assets_fail(project):
    treebank = project / "corpora/treebanks/UD_Chinese-GSD"
    treebank.mkdir(parents=True)
    (treebank / "zh_gsd-ud-dev.conllu").write_text("damaged")
    result = run_workflow(project, "assets", ZH_PIPELINE_CORPORA=str(project / "corpora"))
    assert result.returncode != 0
    assert "zh_gsd-ud-dev.conllu: its checksum" in result.stderr
    assert "zh_gsd-ud-train.conllu: missing" in result.stderr
