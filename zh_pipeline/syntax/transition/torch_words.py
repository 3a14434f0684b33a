"""A vector for each word, joined with its tag's, so that an unknown word still says something."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from zh_pipeline.runtime.torch_shim import Dropout, Network
from zh_pipeline.syntax.torch_padding import Padding
from zh_pipeline.syntax.transition.items import FIRST_WORD
from zh_pipeline.syntax.transition.lexicon import TAG_COLUMNS

TAG_WIDTH = 64
_SPREAD = 0.5
# How often training hides a form, a first or last character, or all of a word's tags.
_HIDDEN_SHARES = torch.tensor([0.2, 0.05, 0.05, 0.04, 0.04, 0.04])


def vector_width(word_width: int, character_width: int, width: int, context_depth: int) -> int:
    """Give the width of what `WordVectors` returns."""
    return TAG_WIDTH + (2 * width if context_depth else word_width + 2 * character_width)


class WordVectors(Network):
    """Embeds a word, its first and last characters and its tags. A BiLSTM may add context."""

    def __init__(
        self,
        word_width: int,
        character_width: int,
        width: int,
        context_depth: int,
        n_words: int,
        n_characters: int,
        n_tags: int,
        **other_sizes: int,
    ) -> None:
        super().__init__()
        self.words = nn.Embedding(n_words, word_width)
        self.characters = nn.Embedding(n_characters, character_width)
        self.tags = nn.Embedding(n_tags, TAG_WIDTH)
        for table in (self.words, self.characters, self.tags):
            nn.init.normal_(table.weight, std=0.1 if table is self.words else _SPREAD)
        alone = vector_width(word_width, character_width, width, 0)
        self.context = nn.ModuleList(
            nn.ModuleList(nn.LSTM(2 * width if layer else alone, width) for _ in range(2))
            for layer in range(context_depth)
        )
        self.width = vector_width(word_width, character_width, width, context_depth)
        self.none_and_root = nn.Parameter(_SPREAD * torch.randn(FIRST_WORD, self.width))
        self.dropout = Dropout()

    @torch.no_grad()
    def load_vectors(
        self, kind: str, names: Sequence[str], given: Mapping[str, np.ndarray]
    ) -> None:
        """Start a table from the principal components of pretrained vectors."""
        table = getattr(self, kind).weight
        rows = [row for row, name in enumerate(names, 1) if name in given]
        vectors = torch.from_numpy(np.stack([given[names[row - 1]] for row in rows])).float()
        vectors = vectors - vectors.mean(0)
        reduced = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[: table.shape[1]].T
        table[rows, : reduced.shape[1]] = _SPREAD * reduced / reduced.std().clamp(min=1e-6)

    def rate_scale(self, parameter_name: str) -> float:
        return 3.0 if parameter_name.startswith("tags") else 1.0

    def forward(self, rows: Tensor, lengths: Tensor) -> tuple[Tensor, ...]:
        """Give the vectors of "no word", of the root, and then of the sentences' words."""
        if self.training:
            draws = torch.rand(len(rows), 4)[:, [0, 1, 2, 3, 3, 3]]
            rows = rows * (draws >= _HIDDEN_SHARES)
        tags = self.tags(rows[:, TAG_COLUMNS]).sum(1) * 0.6
        form = [self.words(rows[:, 0]), self.characters(rows[:, 1:3]).flatten(1)]
        vectors = self.dropout(torch.cat([*form, tags], 1))
        if self.context:
            vectors = vectors.tanh()  # the int8 LSTM needs its inputs within ±1
            grids = [Padding(lengths, reverse, time_first=True) for reverse in (False, True)]
            for layer in self.context:
                directions = zip(layer, grids, strict=True)  # type: ignore[call-overload]
                passes = [grid.unpad(lstm(grid.pad(vectors))[0]) for lstm, grid in directions]
                vectors = self.dropout(torch.cat(passes, 1))
            vectors = torch.cat([vectors, tags], 1)
        return (torch.cat([self.none_and_root, vectors]),)


def gather(table: Tensor, rows: Tensor) -> Tensor:
    """Join, for each line of `rows`, the rows of `table` that it names."""
    return table.index_select(0, rows.flatten()).view(-1, int(rows.shape[1] * table.shape[1]))
