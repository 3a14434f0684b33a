"""Train the network that accepts or rejects a sentence match, on documents made from bitext."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.phrases import matching
from zh_pipeline.phrases.match_features import NUMBERS
from zh_pipeline.phrases.network import Inputs, Network
from zh_pipeline.phrases.texts import cut_sentences
from zh_pipeline.training.phrases.alt import TextPair

_SIZES = (1, 2, 3, 3, 5, 5, 8, 12, 20, 40, 100, 400) * 5 + (2000,)
_SHARED = (0.0, 0.0, 0.1, 0.3, 0.5, 0.8, 1.0, 1.0)
_LOOSENESS = (0.0, 0.3, 0.6)  # the greatest share of a sentence that is reworded
_WIDTHS = 24, 12


def comparable_lines(size: int, shared: float, rng: random.Random) -> tuple[list[int], list[int]]:
    """Deal consecutive lines to two sides: the share `shared` to both, each other line to one."""
    zh: list[int] = []
    other: list[int] = []
    for line in range(size):
        sides = (zh, other) if rng.random() < shared else (rng.choice((zh, other)),)
        for side in sides:
            side.append(line)
    return zh, other


def loosened(text: str, donor: str, share: float, rng: random.Random) -> str:
    """Imitate a free translation: some pairs of words are others, and a clause may move."""
    clauses = text.split(", ")
    first = rng.randrange(len(clauses)) if rng.random() < share else 0
    words, spare = ", ".join(clauses[first:] + clauses[:first]).split(), donor.split()
    for place in range(0, len(words), 2):
        if rng.random() < share:
            words[place : place + 2] = rng.choices(spare, k=len(words[place : place + 2]))
    return " ".join(words)


def examples(
    lexicon: Lexicon, pairs: Sequence[TextPair], documents: int, rng: random.Random
) -> Iterator[tuple[Inputs, np.ndarray]]:
    """Yield the matches suggested in made-up documents, and whether each is true."""
    cut = [[cut_sentences(text).texts for text in pair] for pair in pairs]
    for _ in range(documents):
        size = min(rng.choice(_SIZES) + 1, len(pairs))
        first = rng.randrange(len(pairs) - size + 1)
        lines = comparable_lines(size, rng.choice(_SHARED), rng)
        if rng.random() < 0.4:
            rng.shuffle(lines[1])
        zh, other = (
            [(line, text) for line in own for text in cut[first + line][side]]
            for side, own in enumerate(lines)
        )
        if zh and other:
            most = rng.choice(_LOOSENESS)
            texts = [loosened(t, rng.choice(pairs)[1], rng.uniform(0, most), rng) for _, t in other]
            bitext = Bitext([text for _, text in zh], texts, lexicon)
            extents, inputs = matching.suggest(bitext)
            labels = [
                not {line for line, _ in zh[a:b]}.isdisjoint(line for line, _ in other[c:d])
                for a, b, c, d in extents.tolist()
            ]
            yield inputs, np.array(labels, bool)


def fit_matcher(sources: Sequence[tuple[Lexicon, Sequence[TextPair], int]]) -> Network:
    """Train on so many documents from each bitext, described by its lexicon."""
    rng = random.Random(0)
    inputs, labels = zip(*(e for source in sources for e in examples(*source, rng)), strict=True)
    network = Network.untrained(NUMBERS, 0, _WIDTHS)
    network.fit(Inputs.joined(list(inputs)), np.concatenate(labels), epochs=30, rate=0.01)
    return network
