"""The default classifier's network, with the words that it knows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy

import numpy as np

from zh_pipeline.alignment.lexicon import bundled_lexicon
from zh_pipeline.phrases import features, weights
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.linking import link_sentences
from zh_pipeline.phrases.network import Inputs, Network

_WIDTHS = 64, 32
_WORDS = 1000


class Judge:
    """Gives phrase pairs their probabilities, as if true and false pairs were equally common."""

    def __init__(self, network: Network, words: Sequence[str]) -> None:
        self._network = network
        self._vocabulary = {word: number for number, word in enumerate(words)}

    @classmethod
    def bundled(cls) -> "Judge":
        """Load the weights that come with the package."""
        return cls(*weights.read_network(weights.BUNDLED / weights.PHRASES))

    @classmethod
    def untrained(cls, labelled: Sequence[Candidates]) -> "Judge":
        """Start afresh, knowing the commonest words of these sentences."""
        counts = Counter(w for c in labelled for side in features.word_keys(c) for w in set(side))
        words = sorted(counts, key=lambda word: (-counts[word], word))[:_WORDS]
        symbols = features.symbol_count(len(words))
        return cls(Network.untrained(features.NUMBERS, symbols, _WIDTHS), words)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Judge":
        """Read what `to_bytes` wrote."""
        return cls(*weights.parse_network(data, "the phrase classifier"))

    def to_bytes(self) -> bytes:
        """Serialize the network and its words."""
        return weights.dump_network(self._network, list(self._vocabulary))

    def predict(self, batch: Sequence[Candidates]) -> list[np.ndarray]:
        """Give a probability for each row of each one's `spans`."""
        return [self._network.predict(inputs) for inputs in self._inputs(batch)]

    def tuned(self, labelled: Sequence[Candidates], epochs: int, rate: float) -> "Judge":
        """Return a copy that has learned from labelled pairs."""
        network = deepcopy(self._network)
        parts = [Inputs(n.astype(np.float16), s) for n, s in self._inputs(labelled)]
        labels = np.concatenate([candidates.labels for candidates in labelled])
        odds = (labels.sum() + 1) / ((~labels).sum() + 1)
        network.fit(Inputs.joined(parts), labels, epochs, rate, prior=float(np.log(odds)))
        return Judge(network, list(self._vocabulary))

    def _inputs(self, batch: Sequence[Candidates]) -> Iterator[Inputs]:
        """Where the candidates bring no links, those of the bundled lexicons serve."""
        made = {}
        for code in {c.language for c in batch if c.links is None}:
            pairs = [(c.zh, c.other) for c in batch if c.links is None and c.language == code]
            made[code] = iter(link_sentences(bundled_lexicon(code), pairs))
        for candidates in batch:
            links = candidates.links or next(made[candidates.language])
            yield features.describe(candidates, links, self._vocabulary)
