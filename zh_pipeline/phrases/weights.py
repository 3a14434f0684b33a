"""The miner's networks on disk."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from zh_pipeline.alignment import storage
from zh_pipeline.phrases.network import Network

BUNDLED = Path(__file__).parents[1] / "models" / "phrases"
SENTENCES, PHRASES = "sentences.network", "phrases.network"
_KIND = "phrase network"


def dump_network(network: Network, vocabulary: Sequence[str] = ()) -> bytes:
    """Serialize a network, and the words that have symbols of their own."""
    weights = {name: array.astype(np.float16) for name, array in network.weights.items()}
    return storage.dump(_KIND, {"weights": weights, "vocabulary": list(vocabulary)})


def parse_network(data: bytes, name: object) -> tuple[Network, list[str]]:
    """Read what `dump_network` wrote. `name` says in messages where it came from."""
    with storage.parsed(_KIND, data, name) as saved:
        weights = {key: array.astype(np.float32) for key, array in saved["weights"].items()}
        return Network(weights), list(saved["vocabulary"])


@cache
def read_network(path: Path) -> tuple[Network, list[str]]:
    """Read a file once. Do not change what this returns."""
    return parse_network(storage.read(path), path)
