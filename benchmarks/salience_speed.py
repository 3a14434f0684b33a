"""CPU time and memory of the default summarizer beside sumy's LexRank, on one thread.

    OMP_NUM_THREADS=1 python benchmarks/salience_speed.py

sumy takes about a minute on the long document; `--quick` leaves that out.
"""

import sys
import tempfile
from pathlib import Path

import spacy
from timing import CLI, corpora, cpu_seconds, measure_command, measure_python

from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.summaries.inputs import source_of_text
from zh_pipeline.formats.table import format_table
from zh_pipeline.salience import component  # noqa: F401  (registers zh_salience)
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.training.salience.corpora import read_split, read_test_sets
from zh_pipeline.training.salience.peers import Sumy

SUMY_START = """
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
LexRankSummarizer()(PlaintextParser.from_file({path!r}, Tokenizer("chinese")).document, 2)
"""


def in_process(title: str, documents: list[list[str]], with_peer: bool = True) -> list[list[str]]:
    """Time each route. sumy is handed its sentences, and we cut our own."""
    texts = ["".join(sentences) for sentences in documents]
    characters, summarizer, peer = sum(map(len, texts)), Summarizer(), Sumy("sumy-lexrank")
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_salience")
    peer(Document(documents[0][:5]))  # loads jieba's dictionary
    seconds = {
        "Summarizer": cpu_seconds(
            lambda: [summarizer(Document(source_of_text(0, text).sentences)) for text in texts]
        ),
        "nlp(text)._.summary": cpu_seconds(lambda: [doc._.summary for doc in nlp.pipe(texts)]),
    }
    if with_peer:
        repeats = 2 if len(documents) > 1 else 1
        seconds["sumy"] = cpu_seconds(lambda: [peer(Document(d)) for d in documents], repeats)
    return [
        [
            title,
            route,
            f"{taken:.3f}",
            f"{characters / taken:,.0f}",
            f"{seconds['sumy'] / taken:.1f}" if with_peer else "",
        ]
        for route, taken in seconds.items()
    ]


def commands(folder: Path, ordinary: list[list[str]], sentences: list[str]) -> list[list[str]]:
    """Measure whole processes, start-up included."""
    inputs = {
        "one document.txt": "".join(ordinary[0]),
        f"{len(ordinary):,} documents.jsonl": "".join(
            dump_row({"text": "".join(document)}) for document in ordinary
        ),
        **{f"{n:,} sentences.txt": "".join(sentences[:n]) for n in (2_000, 20_000, 100_000)},
    }
    usages = {}
    for name, content in inputs.items():
        (folder / name).write_text(content, "utf-8")
        usages[Path(name).stem] = measure_command([*CLI, "summarize", "-q", folder / name], 2)
    first = str(folder / "one document.txt")
    usages["sumy, one document"] = measure_python(SUMY_START.format(path=first), 2)
    return [[name, f"{u.cpu_seconds:.2f}", f"{u.peak_megabytes:.0f}"] for name, u in usages.items()]


def main() -> None:
    sets = read_test_sets(corpora())
    sample = [d.sentences for documents in sets.values() for d in documents[:40]]
    train = read_split(corpora(), "train")
    sentences = [
        s for genre in ("releases", "city news") for d in train[genre] for s in d.sentences
    ]
    rows = [["input", "route", "CPU s", "characters/s", "× sumy"]]
    rows += in_process("40 news releases", sample[:40])
    rows += in_process(f"{len(sample)} documents, all genres", sample)
    rows += in_process("2,000 sentences", [sentences[:2_000]], "--quick" not in sys.argv)
    print(format_table(rows, right=(2, 3, 4)))
    with tempfile.TemporaryDirectory() as folder:
        usages = commands(Path(folder), [d.sentences for d in sets["releases"]], sentences)
    print(format_table([["zh-pipeline summarize", "CPU s", "peak MB"], *usages], right=(1, 2)))


if __name__ == "__main__":
    main()
