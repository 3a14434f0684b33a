"""Memory over a long run: python benchmarks/corpus_memory.py summarize|parse [MILLIONS]

Pipes the corpora's documents into the command, shuffled and over again until they make 100
million characters, and prints its resident memory after each tenth.
"""

import os
import random
import subprocess
import sys
from itertools import cycle

import psutil
from timing import CLI, ONE_THREAD, corpora

from zh_pipeline.formats.jsonl import dump_row, read_rows


def shuffled_texts() -> list[str]:
    files = sorted((corpora() / "text").glob("*/*.jsonl.xz"))
    texts = [row.text("text") for file in files for row in read_rows(file)]
    random.Random(0).shuffle(texts)
    return texts


def main(command: str, millions: str = "100") -> None:
    tenth = int(millions) * 100_000
    arguments = [*CLI, command, "-", "--input-format", "jsonl", "--format", "jsonl", "--quiet"]
    with psutil.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=os.environ | ONE_THREAD
    ) as process:
        sent = 0
        for number, text in enumerate(cycle(shuffled_texts())):
            process.stdin.write(dump_row({"id": number, "text": text}).encode())
            before, sent = sent, sent + len(text)
            if sent // tenth > before // tenth:
                megabytes, seconds = process.memory_info().rss >> 20, sum(process.cpu_times()[:2])
                print(f"{sent:>11,} characters: {megabytes} MB, {seconds:.0f} s of CPU", flush=True)
            if sent >= 10 * tenth:
                break
    sys.exit(process.returncode)


if __name__ == "__main__":
    main(*sys.argv[1:])
