"""The few numbers of the bead search that are fitted to gold alignments."""

import json
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment import storage
from zh_pipeline.alignment.search.lattice import Gaps

FILE_NAME = "beads.json"


class Weights(NamedTuple):
    """Feature weights, without the encoder and for its features, and the cost of a gap."""

    features: dict[str, float]
    encoder_features: dict[str, float]
    gap_opening: float
    gap_extension: float

    def gaps(self, gap_score: float) -> Gaps:
        """Score gaps for a translator who leaves out more, or less, than is usual."""
        return Gaps(self.gap_opening + gap_score, self.gap_extension)

    def to_json(self) -> str:
        """Serialize the weights."""
        return json.dumps({"format": storage.FORMAT_VERSION, **self._asdict()}, indent=2) + "\n"


def weighted_sum(weights: Mapping[str, float], features: Mapping[str, np.ndarray]) -> np.ndarray:
    """Score each bead."""
    return np.sum([weights[name] * values for name, values in features.items()], axis=0)


@cache
def bundled_weights() -> Weights:
    """Return the weights that come with the package."""
    saved = json.loads((storage.BUNDLED / FILE_NAME).read_text("utf-8"))
    return Weights(*(saved[name] for name in Weights._fields))
