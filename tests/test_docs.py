"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import srsly

from zh_pipeline.cli.app import run

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)


def needs_no_training(page):
    code = "".join(blocks(page, "python"))
    return code and not re.search(r'load\("(training/|zh_sinica)', code)


def commands_on_examples():
    """Those that name no file but the ones in examples/, and need no download or cluster."""
    lines = {line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()}
    return sorted(
        line.partition(" #")[0].strip()
        for line in lines
        if re.match(r"zh-pipeline .*(examples/|--text)", line)
        and not re.search(r"--(model|encoder|ray)|[|<>\\]", line)
    )


@pytest.fixture
def beside_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", [*filter(needs_no_training, PAGES)], ids=lambda page: page.name)
def test_python_examples_run(page, beside_examples, capsys):
    code = "\n".join(blocks(page, "python"))
    exec(code, {})
    assert "assert " in code or re.search("[一-鿿]", capsys.readouterr().out)


@pytest.mark.parametrize("command", commands_on_examples())
def test_commands_run(command, beside_examples, capsys):
    assert run(shlex.split(command)[1:]) == 0
    assert re.search("[一-鿿]", capsys.readouterr().out) or len(list(beside_examples.iterdir())) > 1


def test_the_workflows_that_the_manual_names_exist():
    project = srsly.read_yaml(ROOT / "project.yml")
    commands = {command["name"] for command in project["commands"]}
    text = " ".join(page.read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"spacy project run ([a-z][\w-]*)", text))
    assert named and named - commands - project["workflows"].keys() == set()
    assert {step for steps in project["workflows"].values() for step in steps} <= commands


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    links = [
        (page.parent / path if path else page, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([\w-]*)\)", prose(page))
    ]
    assert links
    assert [(p, a) for p, a in links if not p.exists() or (a and a not in anchors(p))] == []
