"""Speed and memory of alignment beside LaBSE: python benchmarks/alignment_speed.py [--no-peer]"""

import random
import sys
import tempfile
from pathlib import Path

import srsly
from timing import CLI, corpora, cpu_seconds, measure_command, measure_python

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.training.alignment.bitext import SOURCES, read_rows
from zh_pipeline.training.alignment.vietnamese import read_alt

LABSE = "sentence-transformers/LaBSE"
EXAMPLES = Path(__file__).parents[1] / "examples"
LONGEST_RUN = 4  # Bertalign encodes every run of up to this many sentences
SAMPLE_RUNS, SAMPLE_PAIRS = 160, 60
COPIES = 20


def labse_seconds(novels: list[dict], pairs: list[dict]) -> dict[str, tuple[float, float]]:
    """By precision, the time to encode all runs of sentences, and to read one pair's words."""
    import torch

    from zh_pipeline.runtime.encoder import Encoder

    torch.set_num_threads(1)
    runs = [
        " ".join(side[start : start + size])
        for novel in novels
        for side in (novel["zh"], novel["en"])
        for size in range(1, LONGEST_RUN + 1)
        for start in range(len(side) - size + 1)
    ]
    # Neighbours in the order of length are batched together, as they would be in the whole set.
    runs.sort(key=lambda run: len(run.encode()))
    step = len(runs) // (SAMPLE_RUNS // 8)
    batches = [runs[start : start + 8] for start in range(step // 2, len(runs), step)]
    sides = [
        row[side] for row in random.Random(0).sample(pairs, SAMPLE_PAIRS) for side in ("zh", "en")
    ]

    def measure(encoder: Encoder) -> tuple[float, float]:
        encoder.sentences(batches[0])
        encoding = cpu_seconds(lambda: [encoder.sentences(batch) for batch in batches], 1)
        reading = cpu_seconds(lambda: encoder.word_pieces(sides), 1)
        return encoding * len(runs) / sum(map(len, batches)), reading / SAMPLE_PAIRS

    return {name: measure(Encoder(LABSE, name)) for name in ("float32", "bfloat16")}


def vietnamese() -> None:
    """Time the three commands on ALT, at two sizes."""
    page = [EXAMPLES / "report.zh.txt", EXAMPLES / "report.vi.txt"]
    print("Vietnamese, align, one page:", measure_command([*CLI, "align", *page], 2))
    lines = read_alt(corpora())
    with tempfile.TemporaryDirectory() as folder:
        paths, table = [Path(folder, "zh.txt"), Path(folder, "vi.txt")], Path(folder, "pairs.tsv")
        for part in lines[: len(lines) // 10], lines:
            for side, path in enumerate(paths):
                path.write_text("\n".join(line[side] for line in part), "utf-8")
            table.write_text("\n".join(map("\t".join, part)), "utf-8")
            for command in ["align", *paths], ["links", table], ["glossary", table]:
                usage = measure_command([*CLI, *command, "-q", "-f", "jsonl"])
                print(f"Vietnamese, {command[0]}, {len(part):,} lines:", usage)


def main() -> None:
    mac, tsinghua = (
        corpora() / f"gold/{name}.jsonl" for name in ("sentences-mac-test", "links-tsinghua")
    )
    novels, pairs = list(srsly.read_jsonl(mac)), list(srsly.read_jsonl(tsinghua))
    small = [EXAMPLES / "report.zh.txt", EXAMPLES / "report.en.txt"]
    print("align, one page:", measure_command([*CLI, "align", *small], 3))
    print("add_pipe and a Doc with no translation:", measure_python(
        "import spacy; nlp = spacy.blank('zh'); nlp.add_pipe('zh_aligner'); nlp('你好')", 2
    ))  # fmt: skip
    print("spaCy alone:", measure_python("import spacy; spacy.blank('zh')('你好')", 2))
    aligning = measure_command([*CLI, "align", mac, "-q", "--format", "jsonl"], 3)
    print("align, MAC test:", aligning)
    print("glossary, MAC test:", measure_command([*CLI, "glossary", mac, "-q"]))
    aligner = Aligner()
    seconds = cpu_seconds(lambda: [aligner.align(n["zh"], n["en"]) for n in novels], 2)
    print(f"Aligner.align: {sum(len(n['zh']) for n in novels) / seconds:,.0f} Chinese sentences/s")
    linking = cpu_seconds(lambda: list(aligner.link((p["zh"], p["en"]) for p in pairs))) / len(
        pairs
    )
    print(f"Aligner.link: {1 / linking:,.0f} pairs/s")

    verses = read_rows(corpora() / SOURCES["bible"])
    with tempfile.TemporaryDirectory() as folder:
        many = Path(folder, "pairs.jsonl")
        srsly.write_jsonl(many, pairs * COPIES)
        command = measure_command([*CLI, "links", many, "-q"]).cpu_seconds / (len(pairs) * COPIES)
        print(f"links, {len(pairs) * COPIES:,} pairs, with start-up: {1 / command:,.0f} pairs/s")
        paths = [Path(folder, "zh.txt"), Path(folder, "en.txt")]
        for name, part in (
            ("a tenth of the Bible", verses[: len(verses) // 10]),
            ("the Bible", verses),
        ):
            for side, path in enumerate(paths):
                path.write_text("\n".join(verse[side] for verse in part), "utf-8")
            print(f"align, {name}:", measure_command([*CLI, "align", *paths, "-q", "-f", "tmx"]))

    vietnamese()
    if "--no-peer" not in sys.argv:
        for name, (encoding, reading) in labse_seconds(novels, pairs).items():
            print(
                f"LaBSE in {name}: MAC test {encoding:,.0f} s "
                f"({encoding / aligning.cpu_seconds:,.0f} x align); {1 / reading:.1f} pairs/s "
                f"(Aligner.link {reading / linking:,.0f} x, links {reading / command:,.0f} x)"
            )


if __name__ == "__main__":
    main()
