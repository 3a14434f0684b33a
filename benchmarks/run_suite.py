"""Every feature through Python, the CLI and HTTP, beside its peers: make benchmark

    python benchmarks/run_suite.py [--no-peers] [start-up] [parse] ["align vi"] ...

The tables and the plot are saved in build/benchmark/.
"""

import argparse
import tempfile
from pathlib import Path

from suite import peers, report, routes
from suite.features import FEATURES, Feature
from suite.start_up import start_up
from timing import corpora, without_torch

OUTPUT = Path(__file__).parents[1] / "build" / "benchmark"


def measure(feature: Feature, with_peer: bool) -> dict[str, routes.Figures]:
    with tempfile.TemporaryDirectory() as folder:
        inputs = feature.write_inputs(Path(folder))
        print(f"{feature.name}: {inputs.characters:,} characters in the large input", flush=True)
        with without_torch():
            # First, since it repeats its small run: numba has then compiled for the other two.
            command = routes.through_command(feature.command, feature.options, inputs)
            figures = {
                "Python": routes.through_python(feature.program, inputs),
                "CLI": command,
                "HTTP": routes.through_http(feature.command, feature.options, inputs),
            }
        return figures | (peers.measure(feature.peer, inputs) if with_peer and feature.peer else {})


def main() -> None:
    names = ["start-up", *(feature.name for feature in FEATURES)]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", help=f"all, unless some of: {', '.join(names)}")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts).difference(names):
        parser.error(f"unknown part: {', '.join(unknown)}")
    wanted = arguments.parts or names
    corpora()
    OUTPUT.mkdir(parents=True, exist_ok=True)

    tables = []
    if "start-up" in wanted:
        with without_torch():
            rows = [(name, f"{seconds:.3f}") for name, seconds in start_up().items()]
        tables.append(report.table(("Start-up", "CPU s"), rows))
    results = {f.name: measure(f, not arguments.no_peers) for f in FEATURES if f.name in wanted}
    if results:
        tables.append(report.results_table(results))
        report.plot(results, OUTPUT / "speed.png")
    (OUTPUT / "speed.md").write_text("\n".join(tables), "utf-8")
    print("", *tables, f"Saved in {OUTPUT}", sep="\n")


if __name__ == "__main__":
    main()
