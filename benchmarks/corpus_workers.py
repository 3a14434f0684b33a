"""Two workers against one: python benchmarks/corpus_workers.py [CHARACTERS]

This measures wall time, start-up included, so it needs two idle cores.
"""

import filecmp
import sys
import tempfile
from pathlib import Path

from timing import CLI, corpora, measure_command, without_torch

from zh_pipeline.formats.jsonl import dump_row, read_rows


def save_news(path: Path, characters: int) -> None:
    with path.open("w", encoding="utf-8") as stream:
        for row in read_rows(corpora() / "text/tw_president_news/tw_president_news.jsonl.xz"):
            stream.write(dump_row({"id": row.id, "text": row.text("text")}))
            if (characters := characters - len(row.text("text"))) <= 0:
                break


def main(characters: str = "4000000") -> None:
    with tempfile.TemporaryDirectory() as name, without_torch():
        folder = Path(name)
        save_news(folder / "in.jsonl", int(characters))
        measure_command([*CLI, "parse", "--text", "好。"])  # compiles, the first time
        parse = [*CLI, "parse", folder / "in.jsonl", "--format", "conllu", "--quiet"]
        one = measure_command([*parse, "-o", folder / "one"])
        print(f"one worker: {one.wall_seconds:.1f} s, {one.cpu_seconds:.1f} s of CPU")
        for option, target in ("--output", "two"), ("--shards", "shards"):
            two = measure_command([*parse, "--workers", "2", option, folder / target])
            print(
                f"two workers, {option}: {two.wall_seconds:.1f} s, {two.cpu_seconds:.1f} s of CPU: "
                f"{one.wall_seconds / two.wall_seconds:.2f} times as fast"
            )
        if not filecmp.cmp(folder / "one", folder / "two", shallow=False):
            sys.exit("The outputs differ.")


if __name__ == "__main__":
    main(*sys.argv[1:])
