"""Measure one feature through each way in. Every measurement starts a process of its own."""

import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from timing import CLI, measure_command

from suite.inputs import Inputs
from suite.serving import serving


class Figures(NamedTuple):
    """All times are CPU time."""

    first_seconds: float
    """From the start of the process to its first small result."""
    small_milliseconds: float | None
    """For each further small input."""
    rate: float
    """Characters a second on the large input, without the start."""
    megabytes: float
    """At the peak."""


def through_python(program: str, inputs: Inputs) -> Figures:
    """Run one of `programs.py`."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "seconds.json")
        files = [*inputs.small, inputs.large]
        with chdir(Path(__file__).parents[1]):
            usage = measure_command(
                [sys.executable, "-m", "suite.programs", program, report, *files]
            )
        first, *small, large = json.loads(report.read_text())
    mean = 1000 * sum(small) / len(small)
    return Figures(first, mean, inputs.characters / large, usage.peak_megabytes)


def through_command(command: str, options: dict[str, str], inputs: Inputs) -> Figures:
    """Run the command, to JSONL."""
    flags = [f"--{name}={value}" for name, value in options.items()]
    start = [*CLI, command, *flags, "--format=jsonl", "--quiet"]
    first = measure_command([*start, inputs.small[0]], 2).cpu_seconds
    large = measure_command([*start, inputs.large])
    rate = inputs.characters / (large.cpu_seconds - first)
    return Figures(first, None, rate, large.peak_megabytes)


def through_http(command: str, options: dict[str, str], inputs: Inputs) -> Figures:
    """Send small rows as JSON, and files as uploads. The server's time counts, not the client's."""
    with serving() as server:

        def post(path: Path) -> None:
            if path.suffix == ".jsonl" and path != inputs.large:
                endpoint, body = command, {"content": path.read_bytes()}
            else:
                endpoint, body = (
                    f"{command}/upload",
                    {"files": {"file": (path.name, path.read_bytes())}},
                )
            server.client.post(f"/api/{endpoint}", params=options, **body).raise_for_status()

        marks = []
        for paths in inputs.small[:1], inputs.small[1:], [inputs.large]:
            for path in paths:
                post(path)
            marks.append(server.cpu_seconds())
        megabytes = server.stop()
    first, after_small, after_large = marks
    mean = 1000 * (after_small - first) / len(inputs.small[1:])
    return Figures(first, mean, inputs.characters / (after_large - after_small), megabytes)
