"""Run tasks through Ray Data on a cluster that is already up.

Tasks and outcomes travel through Ray's object store, so only the machine that runs the command
needs the inputs and the output folder. No cluster is started here: Ray's head process asks for
cloud metadata when it starts, even with usage statistics off.
"""

import logging
import os
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.runs.job import Outcome, Task
from zh_pipeline.runtime.extras import require

ATTEMPTS = 5

_TASKS_FOR_EACH_CPU = 16
_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Or Ray would find this process's address from the route to a public DNS server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


def map_on_ray(function: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
    """Yield each task's outcome, in order. Ray runs a task again if its worker or node is lost."""
    remaining = enumerate(tasks)
    with _connected() as ray:
        tally = ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=-1)(_Tally).remote()
        # A dataset cannot be fed as it runs, so the input goes in waves of bounded size.
        while wave := list(islice(remaining, _TASKS_FOR_EACH_CPU * _cpus(ray))):
            rows = [{"number": number, "task": pickle.dumps(task)} for number, task in wave]
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            dataset.context.execution_options.preserve_order = True
            done = dataset.map(partial(_perform, function, tally))
            try:
                yield from (pickle.loads(row["outcome"]) for row in done.iter_rows())
            except ray.exceptions.RayError as error:
                reason = str(error).strip().rpartition("\n")[2]
                raise InputError(f"Ray gave up: {reason}") from error


class _Tally:
    """Counts attempts, since Ray Data would retry for ever a task that kills its worker."""

    def __init__(self) -> None:
        self._attempts: Counter[int] = Counter()

    def attempt(self, number: int) -> int:
        self._attempts[number] += 1
        return self._attempts[number]


def _perform(function: Callable[[Task], Outcome], tally: Any, row: dict) -> dict[str, bytes]:
    task = pickle.loads(row["task"])
    if require("ray", "ray").get(tally.attempt.remote(int(row["number"]))) <= ATTEMPTS:
        outcome = function(task)
    else:
        outcome = Outcome(0, error=InputError(f"{task.span}: a worker died {ATTEMPTS} times here"))
    return {"outcome": pickle.dumps(outcome)}


def _cpus(ray: Any) -> int:
    return max(int(ray.cluster_resources().get("CPU", 0)), 1)


@contextmanager
def _connected() -> Iterator[Any]:
    for variable, value in _ENVIRONMENT.items():
        os.environ.setdefault(variable, value)
    ray = require("ray", "ray")
    require("ray.data", "ray")
    settings = ray.data.DataContext.get_current()
    settings.enable_progress_bars = settings.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    if ray.is_initialized():
        yield ray
        return
    try:
        ray.init(address="auto", log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError) as error:
        raise InputError(
            f"cannot join a Ray cluster ({str(error).partition('. ')[0]}); run this on one of its "
            "nodes, or use --workers on a single machine"
        ) from error
    try:
        yield ray
    finally:
        ray.shutdown()
