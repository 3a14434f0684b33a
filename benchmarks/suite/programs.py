"""What a user would write in Python, with this package or with a peer.

`python -m suite.programs NAME REPORT FILE...` runs one on each file in turn, and saves the CPU
seconds of each. Those of the first count from the start of the process.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

Program = Callable[[Path], object]


def _rows(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def _on_texts(nlp, read: Callable) -> Program:
    return lambda path: [read(doc) for doc in nlp.pipe(row["text"] for row in _rows(path))]


def _on_pairs(component: str, read: Callable, **config: object) -> Program:
    import zh_pipeline

    nlp = _alone(component, **config)

    def pair(row: dict):
        return zh_pipeline.pair(nlp, row["zh"], row.get("en") or row["vi"])

    return lambda path: [read(doc) for doc in nlp.pipe(map(pair, _rows(path)))]


def _alone(component: str, **config: object):
    import spacy

    nlp = spacy.blank("zh")
    nlp.add_pipe(component, config=config)
    return nlp


def parse() -> Program:
    import zh_pipeline

    return _on_texts(zh_pipeline.load(), len)


def summarize() -> Program:
    return _on_texts(_alone("zh_salience"), lambda doc: doc._.summary)


def keywords() -> Program:
    import zh_pipeline

    return _on_texts(zh_pipeline.load(), lambda doc: (doc._.summary, doc._.keywords))


def subtitles() -> Program:
    from zh_pipeline.formats.summaries.summarizing import Summarizing
    from zh_pipeline.formats.summaries.timed import read_timed

    return lambda path: Summarizing()([read_timed(path, "srt")])


def align() -> Program:
    return _on_pairs("zh_aligner", lambda doc: doc._.beads, links=False)


def links() -> Program:
    from zh_pipeline.alignment.aligner import Aligner

    aligner = Aligner()
    return lambda path: list(aligner.link(aligner.tokenize(r["zh"], r["en"]) for r in _rows(path)))


def glossary() -> Program:
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.formats.bitext.documents import read_bitext
    from zh_pipeline.formats.bitext.stream import align_pairs, glossary_entries

    def terms(path: Path) -> object:
        documents = align_pairs(aligner, read_bitext(path, None), print)
        return glossary_entries(aligner, documents, print)

    aligner = Aligner()
    return terms


def phrases() -> Program:
    return _on_pairs("zh_phrase_aligner", lambda doc: doc._.phrase_pairs)


def zh_core_web_sm() -> Program:
    import spacy

    return _on_texts(spacy.load("zh_core_web_sm", exclude=["ner"]), len)


def sumy() -> Program:
    from zh_pipeline.formats.summaries.inputs import source_of_text
    from zh_pipeline.salience.document import Document
    from zh_pipeline.training.salience.peers import Sumy

    rank = Sumy("sumy-lexrank")
    return lambda path: [
        rank(Document(source_of_text(0, r["text"]).sentences)) for r in _rows(path)
    ]


def labse() -> Program:
    """Encode each segment once, which is the least that a method built on LaBSE does."""
    os.environ["HF_HUB_OFFLINE"] = "1"
    from suite.inputs import segments
    from suite.peers import LABSE
    from zh_pipeline.runtime.encoder import Encoder

    encoder = Encoder(LABSE)
    return lambda path: encoder.sentences(segments(_rows(path)))


def main() -> None:
    name, report, *files = sys.argv[1:]
    program, seconds, last = globals()[name](), [], 0.0
    for file in files:
        program(Path(file))
        seconds.append(time.process_time() - last)
        last += seconds[-1]
    Path(report).write_text(json.dumps(seconds))


if __name__ == "__main__":
    main()
