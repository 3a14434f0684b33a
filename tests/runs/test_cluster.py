import os
import pickle
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.runs import cluster
from zh_pipeline.runs.job import Outcome, Task

HERE = Path(__file__).parent
# Only a loopback interface, and no process that outlives the first.
ALONE = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
WITH_LOOPBACK = ["sh", "-c", 'ip link set lo up && "$@"', "-"]


@pytest.fixture
def isolated():
    """Run Python where Ray can reach nothing else, and with the settings that stop it trying."""
    if not find_spec("ray"):
        pytest.skip("needs the ray extra")
    if subprocess.run(["sh", "-c", '"$@"', "-", *ALONE, *WITH_LOOPBACK, "true"]).returncode:
        pytest.skip("needs unshare and ip, and the right to make namespaces")
    with tempfile.TemporaryDirectory() as home:  # short, as the paths of sockets must be
        # Without this file the head asks for cloud metadata, even with usage statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        environment = {name: v for name, v in os.environ.items() if not name.startswith("RAY_")} | {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_USAGE_STATS_REPORT_URL": "",  # or the head reports that they are off
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # take 127.0.0.1, and probe for no address
            "PYTHONPATH": os.pathsep.join(map(str, [HERE, HERE.parents[1]])),
        }
        yield lambda *arguments: subprocess.run(
            [*ALONE, *WITH_LOOPBACK, sys.executable, *arguments],
            env=environment,
            capture_output=True,
            text=True,
            timeout=900,
        )


def test_two_nodes_give_a_plain_runs_results_though_a_worker_and_a_node_die(isolated, cli, joined):
    result = isolated(HERE / "two_nodes.py")
    assert result.returncode == 0, result.stderr
    ids = "".join(f"{row.id}\n" for row in read_rows("in.jsonl"))
    assert joined("killed-worker") == Path("killed-node.txt").read_text() == ids
    assert Path("killed").exists() and sorted(os.listdir("nodes")) == ["first", "second"]
    assert joined("summaries") == cli("summarize in.jsonl -f jsonl").out
    assert Path("links.txt").read_text() == cli("links in.jsonl").out


def test_no_cluster_gets_one_line(isolated):
    result = isolated("-m", "zh_pipeline", "links", "in.jsonl", "--ray")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "cannot join a Ray cluster" in result.stderr


def test_no_extra_gets_one_line(cli, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setitem(sys.modules, "ray", None)
    assert "pip install 'zh-pipeline[ray]'" in cli("links in.jsonl --ray", 1).err


def test_a_task_that_keeps_killing_its_worker_is_given_up(monkeypatch):
    monkeypatch.setattr(cluster, "require", lambda *_: SimpleNamespace(get=int))
    tally = SimpleNamespace(attempt=SimpleNamespace(remote=cluster._Tally().attempt))
    row = {"number": 0, "task": pickle.dumps(Task([list(read_rows("in.jsonl"))[:2]]))}
    replies = [cluster._perform(lambda _: Outcome(1), tally, row) for _ in range(6)]
    *tried, last = (pickle.loads(reply["outcome"]) for reply in replies)
    assert tried == [Outcome(1)] * 5
    assert str(last.error) == "in.jsonl:1 to in.jsonl:2: a worker died 5 times here"
