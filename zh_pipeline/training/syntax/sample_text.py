"""Choose the sentences that the teacher labels."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_output
from zh_pipeline.text.patterns import HAN
from zh_pipeline.text.script import fold
from zh_pipeline.text.sentences import sentence_spans
from zh_pipeline.training.salience.corpora import texts_in

_SHORTEST, _LONGEST = 2, 150
_OVERLAP = 12  # Han characters in a row that a sentence may not share with a held-out one
_NOT_HAN = re.compile(f"[^{HAN}]+")


def sample_text(
    folder: Path, output: Path, held_out: list[Path], characters: int, quotas: dict[str, int]
) -> None:
    """Write shuffled, distinct sentences, one a line, balanced across the sources in `folder`.

    A source is a subfolder or a file. It gives up to its quota of characters, or `characters`.
    """
    vocab, rng = Vocab(), random.Random(0)
    texts = (doc.text for path in held_out for doc in DocBin().from_disk(path).get_docs(vocab))
    forbidden = {run for text in texts for run in _runs(_letters(text))}
    seen, chosen = set(), []
    for source in sorted(folder.iterdir()):
        sentences = [t[start:end] for t in texts_in(source) for start, end in sentence_spans(t)]
        rng.shuffle(sentences)
        room = quota = quotas.get(source.name, characters)
        for sentence in sentences:
            if room <= 0:
                break
            letters = _letters(sentence)
            is_chinese = _SHORTEST <= len(sentence) <= min(_LONGEST, 3 * len(letters))
            if is_chinese and letters not in seen and forbidden.isdisjoint(_runs(letters)):
                seen.add(letters)
                chosen.append(sentence.replace("\n", ""))
                room -= len(sentence)
        print(f"{source.name}: {quota - room:,} characters")
    if not chosen:
        raise InputError(f"{folder}: no Chinese text in .txt, .jsonl or .jsonl.xz files")
    rng.shuffle(chosen)
    output.parent.mkdir(parents=True, exist_ok=True)
    with open_output(output) as file:
        file.writelines(f"{sentence}\n" for sentence in chosen)


def _letters(text: str) -> str:
    return _NOT_HAN.sub("", fold(text))


def _runs(letters: str) -> Iterator[str]:
    return (letters[i : i + _OVERLAP] for i in range(max(1, len(letters) - _OVERLAP + 1)))
