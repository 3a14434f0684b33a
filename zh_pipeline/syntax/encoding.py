"""A batch's pass through the encoder, which the segmenter and the parser share."""

from dataclasses import dataclass, field

import numpy as np
from thinc.api import Model

from zh_pipeline.runtime.network import Backprop
from zh_pipeline.syntax.batching import chunks_by_length, cut_pieces
from zh_pipeline.syntax.features import Features
from zh_pipeline.syntax.layout import Layout

_LONGEST_PIECE = 400  # BERT reads at most 512 tokens
_CHUNK_UNITS = 2048
_IS_PAUSE = np.array([chr(code) in "，,；;：:" for code in range(0x10000)])


@dataclass
class Encoding:
    """The state and word-boundary scores of each unit, and in training their gradients."""

    layout: Layout
    opens_sentence: np.ndarray
    is_pause: np.ndarray
    states: np.ndarray
    boundaries: np.ndarray
    d_states: np.ndarray | None = None
    d_boundaries: np.ndarray | None = None
    _backprops: list[tuple[np.ndarray, Backprop]] = field(default_factory=list)

    @classmethod
    def run(
        cls,
        encoder: Model,
        features: Features,
        layout: Layout,
        opens_sentence: np.ndarray,
        is_train: bool = False,
    ) -> "Encoding":
        """Encode each sentence by itself."""
        codes = features.codes(layout)
        is_pause = _IS_PAUSE.take(layout.units.codes, mode="clip")
        boundaries = np.empty((len(codes), 2), np.float32)
        self = cls(layout, opens_sentence, is_pause, np.empty((0, 0), np.float32), boundaries)
        pieces = cut_pieces(opens_sentence, is_pause, _LONGEST_PIECE)
        for units, lengths in chunks_by_length(pieces, _CHUNK_UNITS):
            (states, scores), backprop = encoder(features(codes[units], lengths), is_train)
            if not len(self.states):
                self.states = np.empty((len(codes), states.shape[1]), states.dtype)
            self.states[units], boundaries[units] = states, scores
            if is_train:
                self._backprops.append((units, backprop))
        if is_train:
            self.d_states, self.d_boundaries = np.zeros_like(self.states), np.zeros_like(boundaries)
        return self

    def backpropagate(self) -> None:
        """Send the gradients gathered so far back through the encoder, once."""
        while self._backprops:
            assert self.d_states is not None and self.d_boundaries is not None
            units, backprop = self._backprops.pop()
            backprop((self.d_states[units], self.d_boundaries[units]))
