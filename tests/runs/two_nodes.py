"""Start a Ray cluster of two nodes, use it, and lose a worker and then a node.

`test_cluster.py` runs this with the environment that keeps Ray on the loopback interface.
"""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import ray
import victim

from zh_pipeline.cli.app import run
from zh_pipeline.cli.running import Run
from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.runs import corpus

STORE = 100_000_000


def kill_tree(process):
    for member in [*process.children(recursive=True), process]:
        if member.is_running():
            member.kill()


def lose_node_half_way(results, node):
    for number, result in enumerate(results):
        if number == 3:
            kill_tree(node)
        yield result


def main():
    corpus.BATCH_CHARACTERS, corpus.SHARD_CHARACTERS = 500, 1_500
    quick = {"health_check_failure_threshold": 3, "health_check_period_ms": 1000}
    head = ray.init(
        "local",
        num_cpus=1,
        include_dashboard=False,
        object_store_memory=STORE,
        _system_config=quick,
    )
    os.environ["RAY_ADDRESS"] = address = head.address_info["gcs_address"]
    node = psutil.Popen(
        [
            *(sys.executable, "-m", "ray.scripts.scripts", "start", "--block", "--num-cpus=1"),
            *(f"--address={address}", f"--object-store-memory={STORE}", "--disable-usage-stats"),
        ],
        env=os.environ | {"NODE_NAME": "second"},
        cwd="/",
    )
    try:
        while len(ray.nodes()) < 2:
            assert node.poll() is None
            time.sleep(0.2)
        os.mkdir("nodes")
        start = partial(victim.start, fatal_id=9, once=Path("killed"), folder=Path("nodes"))
        Run(None, "txt", ray=True, shards=Path("killed-worker")).execute(
            start, read_rows("in.jsonl"), victim.write
        )
        assert run("summarize in.jsonl -f jsonl --ray --shards summaries".split()) == 0
        command = [sys.executable, "-m", "zh_pipeline", "links", "in.jsonl", "--ray"]
        subprocess.run([*command, "-o", "links.txt"], check=True)
        Run(Path("killed-node.txt"), "txt", ray=True).execute(
            partial(victim.start), read_rows("in.jsonl"), partial(lose_node_half_way, node=node)
        )
    finally:
        if node.poll() is None:
            kill_tree(node)
        ray.shutdown()


if __name__ == "__main__":
    main()
