"""Speed and memory of `zh-pipeline parse`: python benchmarks/parse_command.py"""

import json
import lzma
import tempfile
from pathlib import Path

from timing import CLI, corpora, measure_command

from zh_pipeline.cli.commands.parse import FORMATS

SIZE = 1_000_000
LARGE_SIZE = 20_000_000


def news(characters: int) -> str:
    parts = []
    for genre in ("tw_president_news", "tainan_city_news"):
        with lzma.open(
            corpora() / f"text/{genre}/{genre}.jsonl.xz", "rt", encoding="utf-8"
        ) as rows:
            parts += [json.loads(row)["text"] for row in rows]
    return "\n".join(parts)[:characters]


def main() -> None:
    print(f"--help: {measure_command([*CLI, '--help'], 3).cpu_seconds:.2f} s")
    start_up = measure_command([*CLI, "parse", "--text", "今天天氣很好。"], 3).cpu_seconds
    print(f"one sentence: {start_up:.2f} s, which the rates below leave out")
    text = news(LARGE_SIZE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        for name, size in [*((name, SIZE) for name in FORMATS), ("conllu", LARGE_SIZE)]:
            path.write_text(text[:size], "utf-8")
            usage = measure_command([*CLI, "parse", path, "--format", name, "--quiet"])
            rate = size / (usage.cpu_seconds - start_up)
            print(
                f"{name}, {size:,} characters: {rate:,.0f} a second, {usage.peak_megabytes:.0f} MB"
            )


if __name__ == "__main__":
    main()
