"""The graph parser's networks: one scores tags, entities and arcs; one labels chosen arcs."""

import torch
from torch import Tensor, nn

from zh_pipeline.runtime.torch_shim import Dropout, Network
from zh_pipeline.syntax.torch_padding import Padding

_IMPOSSIBLE = -1e4


class ArcScorer(Network):
    """A BiLSTM over words, then a biaffine score for each pair (Dozat and Manning, 2017)."""

    def __init__(
        self,
        encoder_width: int,
        width: int,
        depth: int,
        arc_width: int,
        label_width: int,
        n_tags: int,
        n_entities: int,
        **other_sizes: int,
    ) -> None:
        super().__init__()
        self.pool = nn.Linear(2 * encoder_width, width)
        # One LSTM a direction: packed sequences would forgo torch's fast CPU kernel.
        self.layers = nn.ModuleList(
            nn.ModuleList(nn.LSTM(2 * width if layer else width, width) for _ in range(2))
            for layer in range(depth)
        )
        self.dropout = Dropout()
        self.tags = nn.Linear(3 * width, n_tags)
        self.entities = nn.Linear(3 * width, n_entities)
        self.dependent = nn.Linear(2 * width, arc_width)
        self.head = nn.Linear(2 * width, arc_width)
        self.biaffine = nn.Linear(arc_width, arc_width)
        self.as_dependent = nn.Linear(3 * width, label_width)
        self.as_head = nn.Linear(2 * width, label_width)
        nn.init.zeros_(self.biaffine.weight)

    def forward(self, states: Tensor, edges: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        """Score words, each given by its first and last unit. A word heading itself is a root."""
        pooled = states.index_select(0, edges.flatten()).float().view(-1, self.pool.in_features)
        # Bounded like the LSTMs' outputs, so that one int8 scale suits every input.
        context = words = self.dropout(self.pool(pooled).tanh())
        grids = [Padding(lengths, reverse, time_first=True) for reverse in (False, True)]
        for layer in self.layers:
            directions = zip(layer, grids, strict=True)  # type: ignore[call-overload]
            passes = [grid.unpad(lstm(grid.pad(context))[0]) for lstm, grid in directions]
            context = self.dropout(torch.cat(passes, 1))
        both = torch.cat([words, context], 1)

        grid = Padding(lengths)
        dependents = grid.pad(self.biaffine(self.dependent(context).relu()))
        heads = grid.pad(self.head(context).relu())
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse to rank heads
            arcs = dependents.float() @ heads.float().transpose(1, 2)
        arcs = grid.unpad(arcs + (~grid.mask[:, None]) * _IMPOSSIBLE)
        labelling = self.as_dependent(both), self.as_head(context)
        return self.tags(both), self.entities(both), arcs, *labelling


class ArcLabeller(Network):
    """Names the relation between each word and its chosen head."""

    def __init__(self, label_width: int, n_relations: int, **other_sizes: int) -> None:
        super().__init__()
        self.relations = nn.Linear(2 * label_width, n_relations)

    def forward(self, as_dependent: Tensor, as_head: Tensor, heads: Tensor) -> tuple[Tensor]:
        head = as_head.index_select(0, heads)
        pair = [(as_dependent + head).relu(), as_dependent.tanh() * head.tanh()]
        return (self.relations(torch.cat(pair, 1)),)
