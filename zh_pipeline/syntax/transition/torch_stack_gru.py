"""The paper's stack-GRU: one GRU over the top three stack items, one over the next three words."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from zh_pipeline.runtime.torch_shim import Dropout, Network
from zh_pipeline.syntax.transition.items import FIRST_WORD, N_DEPENDENTS, WORD
from zh_pipeline.syntax.transition.torch_mlp import RELATION_WIDTH
from zh_pipeline.syntax.transition.torch_words import WordVectors, gather


class ShortGru(nn.Module):
    """A GRU over short sequences that share their items, each of which is projected only once.

    Being made of linear layers, it also exports to int8, which ONNX's own GRU does not.
    """

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.inputs = nn.ModuleList(nn.Linear(width, 3 * width) for _ in range(depth))
        self.states = nn.ModuleList(nn.Linear(width, 3 * width) for _ in range(depth))

    def forward(self, items: Tensor, steps: Sequence[Tensor]) -> Tensor:
        """Read the items that each step names, and give the last state of the top layer."""
        projected = self.inputs[0](items)
        sequence = [projected.index_select(0, step) for step in steps]
        for layer, recurrent in enumerate(self.states):
            if layer:
                sequence = [self.inputs[layer](state) for state in sequence]
            state = None
            for i, gates in enumerate(sequence):
                state = sequence[i] = _gru_step(gates, state, recurrent)
        return sequence[-1]


def _gru_step(gates: Tensor, state: Tensor | None, recurrent: nn.Module) -> Tensor:
    reset, keep, new = gates.chunk(3, 1)
    # The first state is zero, so only the bias of its projection is left.
    past = recurrent.bias.to(gates.dtype) if state is None else recurrent(state)
    past_reset, past_keep, past_new = past.chunk(3, -1)  # type: ignore[operator]
    new = (new + (reset + past_reset).sigmoid() * past_new).tanh()
    return new + (keep + past_keep).sigmoid() * (-new if state is None else state - new)


class StackGruWords(WordVectors):
    """Gives each word's vector, and the state of the buffer that begins with it."""

    def __init__(self, width: int, depth: int, **sizes: int) -> None:
        super().__init__(width=width, **sizes)
        self.narrow = nn.Linear(self.width, width)
        self.buffer = ShortGru(width, depth)

    def forward(self, rows: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        vectors = self.narrow(super().forward(rows, lengths)[0]).tanh()
        first = torch.arange(vectors.shape[0])
        last_words = lengths.cumsum(0) + FIRST_WORD - 1
        second = (first + 1).index_fill(0, last_words, 0) * (first >= FIRST_WORD)
        return vectors, self.buffer(vectors, [second.index_select(0, second), second, first])


class StackGruActions(Network):
    """Composes each stack item from its word and two levels of dependents, and reads the stack."""

    def __init__(
        self, width: int, depth: int, joint_width: int, n_relations: int, **other_sizes: int
    ) -> None:
        super().__init__()
        self.relations = nn.Embedding(n_relations + 1, RELATION_WIDTH)
        self.from_dependents = nn.Linear(N_DEPENDENTS * width, width)
        self.from_relations = nn.Linear(N_DEPENDENTS * RELATION_WIDTH, width)
        self.compose = nn.Linear(3 * width, width)
        self.stack = ShortGru(width, depth)
        self.joint = nn.Linear(2 * width, joint_width) if joint_width else None
        self.actions = nn.Linear(joint_width or 2 * width, 2 * n_relations + 1)
        self.dropout = Dropout()

    def forward(
        self, vectors: Tensor, buffers: Tensor, items: Tensor, states: Tensor
    ) -> tuple[Tensor]:
        split = 1 + N_DEPENDENTS
        below = [
            self.from_dependents(gather(vectors, items[:, WORD + 1 : split])),
            self.from_relations(gather(self.relations.weight, items[:, split:])),
        ]
        own = vectors.index_select(0, items[:, WORD])
        composed = self.compose(torch.cat([own, self.dropout(torch.cat(below, 1).relu())], 1))
        stack = self.stack(composed.tanh(), [states[:, depth] for depth in (2, 1, 0)])
        hidden = self.dropout(torch.cat([stack, buffers.index_select(0, states[:, 3])], 1))
        return (self.actions(self.joint(hidden).relu() if self.joint else hidden),)
