"""The paper's MLP, over the 18 words, 18 tags and 12 relations of Chen and Manning (2014)."""

import torch
from torch import Tensor, nn

from zh_pipeline.runtime.torch_shim import Dropout, Network
from zh_pipeline.syntax.transition.items import N_DEPENDENTS, WORD
from zh_pipeline.syntax.transition.torch_words import TAG_WIDTH, WordVectors, gather, vector_width

RELATION_WIDTH = 32
_N_WORDS = 2 * (1 + N_DEPENDENTS) + 1 + 3


class MlpWords(WordVectors):
    """Gives the words' vectors, and their tags' apart."""

    def forward(self, rows: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        (vectors,) = super().forward(rows, lengths)
        return vectors, vectors[:, -TAG_WIDTH:]


class MlpActions(Network):
    """A layer for each group of features, then two more."""

    def __init__(
        self,
        word_width: int,
        character_width: int,
        width: int,
        context_depth: int,
        n_relations: int,
        **other_sizes: int,
    ) -> None:
        super().__init__()
        size = vector_width(word_width, character_width, width, context_depth)
        self.relations = nn.Embedding(n_relations + 1, RELATION_WIDTH)
        self.from_words = nn.Linear(_N_WORDS * size, width)
        self.from_tags = nn.Linear(_N_WORDS * TAG_WIDTH, width)
        self.from_relations = nn.Linear(2 * N_DEPENDENTS * RELATION_WIDTH, width)
        self.wide, self.narrow = nn.Linear(3 * width, 2 * width), nn.Linear(2 * width, width)
        self.actions = nn.Linear(width, 2 * n_relations + 1)
        self.dropout = Dropout()

    def forward(
        self, vectors: Tensor, tags: Tensor, items: Tensor, states: Tensor
    ) -> tuple[Tensor]:
        top, second, third = (items.index_select(0, states[:, depth]) for depth in range(3))
        split = 1 + N_DEPENDENTS
        words = [top[:, :split], second[:, :split], third[:, WORD : WORD + 1], states[:, 3:]]
        relations = torch.cat([top[:, split:], second[:, split:]], 1)
        groups = [
            self.from_words(gather(vectors, torch.cat(words, 1))),
            self.from_tags(gather(tags, torch.cat(words, 1))),
            self.from_relations(gather(self.relations.weight, relations)),
        ]
        hidden = self.dropout(torch.cat(groups, 1).relu())
        return (self.actions(self.narrow(self.dropout(self.wide(hidden).relu())).relu()),)
