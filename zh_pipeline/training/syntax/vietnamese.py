"""Gather what the Vietnamese parser learns from, besides its treebank."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import srsly
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from zh_pipeline.formats.output import open_output
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.sentences import sentence_spans
from zh_pipeline.text.units import find_units
from zh_pipeline.text.vietnamese import canonical
from zh_pipeline.training.files import read_unpacked
from zh_pipeline.training.syntax.word_lists import common_words

_HAN = re.compile(f"[{HAN}]")
_SYLLABLES = 4000
_LONGEST_SENTENCE = 500


def vietnamese_text(output: Path, bitexts: list[Path]) -> None:
    """Write the distinct sentences of the Vietnamese column of some TSV files, shuffled."""
    texts = [canonical(text) for path in bitexts for text in _vietnamese_column(path)]
    sentences = {text[start:end] for text in texts for start, end in sentence_spans(text)}
    chosen = sorted(sentence for sentence in sentences if len(sentence) <= _LONGEST_SENTENCE)
    random.Random(0).shuffle(chosen)
    with open_output(output) as file:
        file.writelines(f"{sentence}\n" for sentence in chosen)
    print(f"{output}: {len(chosen):,} sentences")


def vietnamese_word_lists(
    output: Path,
    treebank: Path,
    sentences: Path,
    dictionaries: list[Path],
    labelled: Path | None = None,
) -> None:
    """List the common syllables, the dictionaries' words, and the teacher's common words."""
    trees = DocBin().from_disk(treebank).get_docs(Vocab())
    counts = _count_units([*sentences.read_text("utf-8").splitlines(), *(d.text for d in trees)])
    lists = {
        "syllables": [syllable for syllable, _ in counts.most_common(_SYLLABLES)],
        "dictionary": sorted({word for path in dictionaries for word in _vietnamese_column(path)}),
        "corpus_words": common_words(labelled) if labelled else [],
    }
    srsly.write_json(output, lists)
    print(f"{output}:", ", ".join(f"{len(words):,} {name}" for name, words in lists.items()))


def _vietnamese_column(path: Path) -> list[str]:
    """Give the second column of a file that starts with Chinese, and otherwise the first."""
    rows = [line.split("\t") for line in read_unpacked(path).decode().splitlines() if "\t" in line]
    starts_with_chinese = 2 * sum(bool(_HAN.search(row[0])) for row in rows) > len(rows)
    return [row[starts_with_chinese] for row in rows]


def _count_units(texts: Iterable[str]) -> Counter[str]:
    """Numbers of several digits are left to their shapes."""
    counts = Counter[str]()
    for text in map(str.lower, map(canonical, texts)):
        units = find_units(text)
        forms = (text[start:end] for start, end in zip(units.starts, units.ends, strict=True))
        counts.update(form for form in forms if len(form) == 1 or form.isalpha())
    return counts
