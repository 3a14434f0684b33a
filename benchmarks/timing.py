"""Measure CPU time and memory, which other work on a machine disturbs less than wall time."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"), "1"
)
CLI = (sys.executable, "-m", "zh_pipeline")

# Linux carries a parent's peak memory over to its child, so a small process does the launching.
_LAUNCHER = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Usage(NamedTuple):
    """What one process took, from its start to its exit."""

    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float


def corpora() -> Path:
    """Return the folder of corpora, or exit saying how to name it."""
    folder = os.environ.get("ZH_PIPELINE_CORPORA")
    if not folder or not Path(folder).is_dir():
        sys.exit("Set ZH_PIPELINE_CORPORA to the folder of corpora.")
    return Path(folder)


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """Return the least CPU time of several calls, which leaves warming up out."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure_command(command: Sequence[str | Path], repeats: int = 1) -> Usage:
    """Run a command on one thread, discarding its output; return its fastest run."""
    return min(_run(command) for _ in range(repeats))


def measure_python(code: str, repeats: int = 1, python: str = sys.executable) -> Usage:
    """Run `code` in a fresh interpreter, so that imports and loading count."""
    return measure_command([python, "-c", code], repeats)


@contextmanager
def without_torch() -> Iterator[None]:
    """Hide torch from new processes. A plain install lacks it; thinc imports it wherever it is."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "torch.py").write_text("raise ModuleNotFoundError('hidden', name='torch')")
        path = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
        with mock.patch.dict(os.environ, PYTHONPATH=path):
            yield


def peak_megabytes(ru_maxrss: int) -> float:
    """Convert the peak that the system reports, in bytes on macOS and elsewhere in kilobytes."""
    return ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def _run(command: Sequence[str | Path]) -> Usage:
    start = time.perf_counter()
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    seconds, peak = subprocess.check_output(launcher, env=os.environ | ONE_THREAD).split()
    return Usage(float(seconds), time.perf_counter() - start, peak_megabytes(int(peak)))
