"""Gather the word lists whose matches the student sees as features."""

import gzip
from collections import Counter
from pathlib import Path

import srsly
from spacy.attrs import ORTH
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from zh_pipeline.text.script import fold

# With rarer words listed, every word in training would match, and unlisted ones would surprise.
_MIN_COUNT = 4


def build_word_lists(labelled: Path, output: Path, dictionaries: list[Path]) -> None:
    """List the first field of each dictionary line, and the teacher's common words."""
    dictionary = set()
    for path in dictionaries:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            dictionary |= {line.split()[0] for line in lines if line.strip() and line[0] != "#"}
    common = common_words(labelled)
    srsly.write_json(output, {"dictionary": sorted(dictionary), "corpus_words": common})
    print(f"{output}: {len(dictionary):,} dictionary words, {len(common):,} corpus words")


def common_words(labelled: Path) -> list[str]:
    """List, folded, the words that the teacher found several times."""
    vocab, counts = Vocab(), Counter[int]()
    for shard in labelled.glob("*.spacy"):
        for doc in DocBin().from_disk(shard).get_docs(vocab):
            counts.update(doc.to_array(ORTH).tolist())
    folded = Counter[str]()
    for key, count in counts.items():
        folded[fold(vocab.strings[key])] += count
    return sorted(word for word, count in folded.items() if count >= _MIN_COUNT)
