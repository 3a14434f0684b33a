"""Time a transition parser's searches on one thread, and score each.

python benchmarks/transition_speed.py PIPELINE TEST.spacy
"""

import sys
from dataclasses import replace
from pathlib import Path

from spacy.tokens import DocBin
from timing import cpu_seconds

import zh_pipeline
from zh_pipeline.syntax.transition.search_settings import FACTORY, Search
from zh_pipeline.syntax.transition.treebank import without_tree
from zh_pipeline.training.transition.arc_scores import arc_scores

SEARCHES = {"greedy": Search(), "beam 10": Search(10), "beam 10, 10 best": Search(10, 10)}


def main(pipeline: str, test: Path) -> None:
    """Time the component alone, unguided, on gold words and tags; then the pipeline on raw text."""
    nlp = zh_pipeline.load(pipeline, exclude=["zh_aligner", "zh_salience"])
    nlp.enable_pipe(FACTORY)
    parser = nlp.get_pipe(FACTORY)
    references = list(DocBin().from_disk(test).get_docs(nlp.vocab))
    docs, texts = [without_tree(doc) for doc in references], [doc.text for doc in references]
    words, characters = sum(map(len, docs)), sum(map(len, texts))
    print(f"{'':18}{'words/s':>9}{'× greedy':>10}{'LAS':>7}{'raw characters/s':>18}")
    times, guidance = [], parser.search.guidance
    for name, parser.search in SEARCHES.items():
        times.append(cpu_seconds(lambda: list(parser.pipe(docs))))
        parser.search = replace(parser.search, guidance=guidance)
        whole = cpu_seconds(lambda: list(nlp.pipe(texts)), repeats=2)
        las = arc_scores(docs, references, by_sentence=False)[1]
        print(
            f"{name:18}{words / times[-1]:9,.0f}{times[-1] / times[0]:10.1f}{100 * las:7.1f}"
            f"{characters / whole:18,.0f}"
        )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
