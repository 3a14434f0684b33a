"""Accuracy and speed of the sentence and wrapping rules: python benchmarks/sentence_rules.py"""

import json
import lzma
import re
import textwrap
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import accumulate, islice

from rich.cells import chop_cells
from timing import corpora, cpu_seconds

from zh_pipeline.text.sentences import sentence_spans
from zh_pipeline.text.wrapping import soft_breaks

GENRES = ("drcd", "tw_president_news", "tw_legislature_gazette", "tw_laws", "taiwan_md")
WRAPPERS: dict[str, Callable[[str], list[str]]] = {
    "35 characters": partial(re.findall, ".{1,35}"),
    "20 characters": partial(re.findall, ".{1,20}"),
    "80 columns": partial(chop_cells, width=80),
    "35 columns": partial(chop_cells, width=35),
    "textwrap, 35": partial(textwrap.wrap, width=35),
}


def documents(genre: str) -> list[str]:
    """Return the openings of documents that follow those on which the rules were written."""
    with lzma.open(corpora() / f"text/{genre}/{genre}.jsonl.xz", "rt", encoding="utf-8") as rows:
        return [json.loads(row)["text"][:5_000] for row in islice(rows, 40, 100)]


def sentences(text: str) -> Counter[str]:
    return Counter("".join(text[start:end].split()) for start, end in sentence_spans(text))


def main() -> None:
    for name, joiner in (("UD_Chinese-GSD/zh_gsd", ""), ("UD_English-EWT/en_ewt", " ")):
        treebank = (corpora() / f"treebanks/{name}-ud-test.conllu").read_text("utf-8")
        gold = re.findall("^# text = (.*)", treebank, re.MULTILINE)
        expected = {end - len(joiner) for end in accumulate(len(s + joiner) for s in gold)}
        found = {end for _, end in sentence_spans(joiner.join(gold))}
        hits = len(found & expected)
        print(f"{name}: precision {hits / len(found):.1%}, recall {hits / len(expected):.1%}")

    texts = [text for genre in GENRES for text in documents(genre)]
    plain = "\n".join(texts)
    joined = sum(len(soft_breaks(text)) for text in texts)
    lines, seconds = plain.count("\n"), cpu_seconds(partial(sentence_spans, plain))
    print(f"unwrapped: {joined} of {lines:,} breaks joined; {seconds / len(plain) * 1e6:.2f} µs")
    original = sentences(plain)
    for name, wrap in WRAPPERS.items():
        wrapped = "\n".join(line for text in plain.split("\n") for line in wrap(text) or [""])
        kept = (sentences(wrapped) & original).total() / original.total()
        seconds = cpu_seconds(partial(sentence_spans, wrapped))
        print(f"{name}: {kept:.1%} of sentences restored; {seconds / len(wrapped) * 1e6:.2f} µs")


if __name__ == "__main__":
    main()
