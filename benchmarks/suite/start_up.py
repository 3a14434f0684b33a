"""What the package costs before it is used: `--help`, and any other user of spaCy."""

import os
import subprocess
import sys

from timing import CLI, ONE_THREAD, measure_command

_REPEATS = 5

# spaCy finds plugins through catalogue, which lists the entry points once, as it is imported.
_BLANK = """
import sys, time
import catalogue
found = catalogue.AVAILABLE_ENTRY_POINTS
kept = [point for group in found.groups for point in found.select(group=group)
        if sys.argv[1] == "with" or not point.value.startswith("zh_pipeline")]
catalogue.AVAILABLE_ENTRY_POINTS = type(found.select(group=""))(kept)
import spacy
imported = time.process_time()
spacy.blank("en")
print(time.process_time(), time.process_time() - imported)
assert ("zh_pipeline" in sys.modules) == (sys.argv[1] == "with")
"""


def start_up() -> dict[str, float]:
    """Return CPU seconds by name: for each, the least of several fresh processes."""
    runs: dict[str, list[list[float]]] = {"with": [], "without": []}
    for _ in range(_REPEATS):  # in turns, so that a busy spell slows both
        for name, times in runs.items():
            command = [sys.executable, "-c", _BLANK, name]
            output = subprocess.check_output(command, env=os.environ | ONE_THREAD)
            times.append([float(seconds) for seconds in output.split()])
    seconds = {"zh-pipeline --help": measure_command([*CLI, "--help"], _REPEATS).cpu_seconds}
    for column, title in enumerate(('import spacy; spacy.blank("en")', 'spacy.blank("en") alone')):
        for name, times in runs.items():
            seconds[f"{title}, {name} our entry points"] = min(run[column] for run in times)
    return seconds
