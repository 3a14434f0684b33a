"""Speed and memory of phrase mining beside LaBSE: python benchmarks/phrase_speed.py [--no-peer]"""

import gc
import random
import sys
import tempfile
from pathlib import Path

from timing import CLI, corpora, cpu_seconds, measure_command, without_torch

from zh_pipeline.phrases.miner import Miner
from zh_pipeline.training.phrases.alt import TextPair, read_alt
from zh_pipeline.training.phrases.evaluation import ntrex_documents

LABSE = "sentence-transformers/LaBSE"
BATCH, SAMPLE_BATCHES = 16, 14
LINES_PER_DOCUMENT, DOCUMENTS = 20, 40


def labse_seconds(sentences: list[str]) -> dict[str, float]:
    """By precision, the time to encode all the sentences, from a sample of the batches."""
    import torch

    from zh_pipeline.runtime.encoder import Encoder

    torch.set_num_threads(1)
    ordered = sorted(sentences, key=lambda text: (text.isascii(), text.count(" ") > 3, len(text)))
    step = len(ordered) // SAMPLE_BATCHES
    batches = [ordered[start : start + BATCH] for start in range(step // 2, len(ordered), step)]

    def measure(encoder: Encoder) -> float:
        encoder.sentences(batches[0])
        seconds = cpu_seconds(lambda: [encoder.sentences(batch) for batch in batches], 1)
        return seconds * len(sentences) / sum(map(len, batches))

    return {name: measure(Encoder(LABSE, name)) for name in ("float32", "bfloat16")}


def write_folders(root: Path, documents: list[list[TextPair]]) -> list[Path]:
    """Name the two sides apart, and shuffle the translations, so that only content pairs them."""
    folders = [root / "zh", root / "vi"]
    for side, folder in enumerate(folders):
        folder.mkdir(parents=True)
        order = random.Random(side).sample(documents, len(documents))
        for number, lines in enumerate(order):
            text = "\n\n".join(line[side] for line in lines)
            (folder / f"{'ab'[side]}{number}.txt").write_text(text, "utf-8")
    return folders


def scaling() -> None:
    """Time the command on so many documents, and on ten times as many."""
    lines = read_alt(corpora())
    documents = [
        lines[n : n + LINES_PER_DOCUMENT] for n in range(0, len(lines), LINES_PER_DOCUMENT)
    ]
    seconds = []
    with tempfile.TemporaryDirectory() as root, without_torch():
        for count in 1, DOCUMENTS, 10 * DOCUMENTS:
            folders = write_folders(Path(root, str(count)), documents[:count])
            usage = measure_command([*CLI, "phrases", *folders, "-q", "-f", "tsv"])
            print(f"phrases, {count} + {count} documents paired by content: {usage}")
            seconds.append(usage.cpu_seconds)
    start_up, few, many = seconds
    print(f"ten times the documents: {many / few:.1f} x the time", end=" ")
    print(f"({(many - start_up) / (few - start_up):.1f} x without start-up)")


def main() -> None:
    scaling()
    zh, vi, en = (ntrex_documents(corpora(), side) for side in ("zh-TW", "vi", "en"))
    miner, pairs, seconds = Miner(), sum(map(len, zh)), {}
    for name, other in ("English", en), ("Vietnamese", vi):
        miner.mine(zh[0], other[0])
        gc.freeze()  # as the command does
        seconds[name] = cpu_seconds(
            lambda o=other: list(miner.mine_all(zip(zh, o, strict=True))), 2
        )
        print(f"Miner.mine_all, NTREX, {name}: {pairs / seconds[name]:,.0f} sentence pairs/s")
    if "--no-peer" not in sys.argv:
        for name, peer in labse_seconds([line for lines in zh + vi for line in lines]).items():
            ratio = peer / seconds["Vietnamese"]
            print(f"LaBSE in {name}: {pairs / peer:.1f} sentence pairs/s (the miner {ratio:.1f} x)")


if __name__ == "__main__":
    main()
