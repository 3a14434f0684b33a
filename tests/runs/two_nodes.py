"""Start a Ray cluster of two nodes, use it, and lose a worker and then a node.

`test_cluster.py` runs this with the environment that keeps Ray on the loopback interface.
"""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import ray
import victim
from ray.cluster_utils import Cluster

from zh_pipeline.cli.app import run
from zh_pipeline.cli.running import Run
from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.runs import corpus

QUICK_TO_NOTICE = {"health_check_failure_threshold": 3, "health_check_period_ms": 1000}


def main():
    corpus.BATCH_CHARACTERS, corpus.SHARD_CHARACTERS = 500, 1_500
    cluster, here = Cluster(), os.getcwd()
    os.chdir(os.environ["HOME"])  # the nodes know nothing of the folder that commands run in
    os.environ["NODE_NAME"] = "first"
    cluster.add_node(include_dashboard=False, _system_config=QUICK_TO_NOTICE)
    os.environ["NODE_NAME"] = "second"
    second = cluster.add_node()
    os.environ["RAY_ADDRESS"] = cluster.address
    os.chdir(here)
    cluster.connect()

    os.mkdir("nodes")
    start = partial(victim.start, fatal_id=9, once=f"{here}/killed", folder=f"{here}/nodes")
    sharded = Run(None, "txt", ray=True, shards=Path("killed-worker"))
    sharded.execute(start, read_rows("in.jsonl"), victim.write)
    assert run("summarize in.jsonl -f jsonl --ray --shards summaries".split()) == 0
    command = [sys.executable, "-m", "zh_pipeline", "links", "in.jsonl", "--ray", "-o", "links.txt"]
    result = subprocess.run([*command, "--quiet"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, ""), result.stderr

    def lose_a_node(results):
        yield next(results)
        cluster.remove_node(second, allow_graceful=False)
        yield from results

    plain = Run(Path("killed-node.txt"), "txt", ray=True)
    plain.execute(partial(victim.start, seconds=0.1), read_rows("in.jsonl"), lose_a_node)
    ray.shutdown()
    cluster.shutdown()


if __name__ == "__main__":
    main()
