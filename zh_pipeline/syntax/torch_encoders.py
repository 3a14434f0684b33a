"""Encoders: from units to a state and a word-boundary score for each."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from zh_pipeline.runtime.extras import require
from zh_pipeline.runtime.torch_shim import Dropout, Network
from zh_pipeline.syntax.features import N_CODES, N_MATCH_FEATURES
from zh_pipeline.syntax.torch_padding import Padding

_BERT_VOCABULARY = 21128
_UNKNOWN, _CLS, _SEP, _MASK = 100, 101, 102, 103
# BERT's vocabulary lacks these marks, or spells them differently from their folded form.
_STAND_INS = {"“": "「", "”": "」", "‘": "『", "’": "』", "—": "─", "…": "⋯", "`": "'"} | {
    chr(ord(mark) - 0xFEE0): mark for mark in "，；！？（）："
}


def _load_bert(pretrained: str, names: Sequence[str]) -> tuple[Any, Tensor, Tensor]:
    """Load a BERT. Give it, an embedding for each name that it tells apart, and each code's row."""
    transformers = require("transformers", "train")
    tokenizer = transformers.AutoTokenizer.from_pretrained(pretrained)
    vocabulary = tokenizer.get_vocab()

    def pieces(name: str) -> tuple[int, ...]:
        if len(name) > 1 and name not in vocabulary:
            return tuple(tokenizer.encode(name, add_special_tokens=False))
        return (vocabulary.get(_STAND_INS.get(name, name), _UNKNOWN),)

    row_of: dict[tuple[int, ...], int] = {(token,): token for token in range(_MASK + 1)}
    rows = torch.full((N_CODES,), _UNKNOWN, dtype=torch.int32)
    rows[: len(names)] = torch.tensor([row_of.setdefault(pieces(n), len(row_of)) for n in names])
    bert = transformers.BertModel.from_pretrained(pretrained, add_pooling_layer=False)
    table = bert.embeddings.word_embeddings.weight.detach()
    return bert, torch.stack([table[list(tokens)].mean(0) for tokens in row_of]), rows


class BertEncoder(Network):
    """The teacher's encoder: a BERT that reads one token a unit."""

    tokens: Tensor

    def __init__(
        self, pretrained: str | None, width: int, depth: int, rate: float, masking: float
    ) -> None:
        super().__init__()
        transformers = require("transformers", "train")
        self.pretrained, self.depth, self.rate, self.masking = pretrained, depth, rate, masking
        config = transformers.BertConfig(
            vocab_size=_BERT_VOCABULARY,
            hidden_size=width,
            num_hidden_layers=depth,
            num_attention_heads=width // 64,
            intermediate_size=4 * width,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",  # the fused kernel's backward pass is slow on a CPU
        )
        self.bert = transformers.BertModel(config, add_pooling_layer=False)
        self.bert.embeddings.requires_grad_(False)
        for layer in self.bert.encoder.layer:
            layer.output.dropout = layer.attention.output.dropout = Dropout(0.1)
        self.register_buffer("tokens", (torch.arange(N_CODES) % _BERT_VOCABULARY).int())
        self.boundary = nn.Linear(width, 2)

    def load_pretrained(self, names: Sequence[str]) -> None:
        if self.pretrained:
            bert, vectors, self.tokens = _load_bert(self.pretrained, names)
            table = nn.functional.pad(vectors, (0, 0, 0, _BERT_VOCABULARY - len(vectors)))
            state = bert.state_dict() | {"embeddings.word_embeddings.weight": table}
            self.bert.load_state_dict({name: state[name] for name in self.bert.state_dict()})

    def rate_scale(self, parameter_name: str) -> float:
        if not parameter_name.startswith("bert.encoder.layer."):
            return 1.0
        layers_above = self.depth - 1 - int(parameter_name.split(".")[3])
        return self.rate * 0.9**layers_above

    def forward(self, codes: Tensor, matches: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        tokens = self.tokens[codes]
        if self.training:
            tokens = tokens.masked_fill(torch.rand(len(tokens)) < self.masking, _MASK)
        padding = Padding(lengths)
        grid = padding.pad(tokens).masked_fill(~padding.mask, _SEP)
        grid = nn.functional.pad(nn.functional.pad(grid, (1, 0), value=_CLS), (0, 1), value=_SEP)
        visible = torch.arange(grid.shape[1]) < lengths[:, None] + 2
        states = self.bert(input_ids=grid, attention_mask=visible).last_hidden_state
        states = padding.unpad(states[:, 1:-1])
        return states, self.boundary(states)


class ConvEncoder(Network):
    """The student's encoder: embeddings of units and pairs of units, then convolutions."""

    rows: Tensor

    def __init__(
        self,
        pretrained: str | None,
        width: int,
        depth: int,
        unit_rows: int,
        bigram_rows: int,
        bigram_width: int,
    ) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.register_buffer("rows", (torch.arange(N_CODES) % unit_rows).int())
        self.units = nn.Embedding(unit_rows, width)
        self.bigrams = nn.Embedding(bigram_rows, bigram_width, sparse=True)
        nn.init.normal_(self.units.weight, std=0.5)
        nn.init.normal_(self.bigrams.weight, std=0.02)
        self.mix = nn.Linear(2 * bigram_width + N_MATCH_FEATURES, width)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(depth))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(depth))
        self.dropout = Dropout()
        self.boundary = nn.Linear(width, 2)

    @torch.no_grad()
    def load_pretrained(self, names: Sequence[str]) -> None:
        """Start the units from the principal components of a BERT's embeddings."""
        if not self.pretrained:
            return
        _, vectors, rows = _load_bert(self.pretrained, names)
        size, width = self.units.weight.shape
        self.rows = rows % size
        vectors = vectors[:size] - vectors[:size].mean(0)
        reduced = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:width].T
        self.units.weight[: len(reduced)] = 0.5 * reduced / reduced.std()

    def rate_scale(self, parameter_name: str) -> float:
        return 3.0 if parameter_name.startswith(("units", "bigrams")) else 1.0

    def forward(self, codes: Tensor, matches: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        # Each unit's neighbours, as indices from 1. Index 0 is a blank beyond a sentence's edge.
        own = torch.arange(1, codes.shape[0] + 1)
        has_right = torch.ones_like(own).index_fill(0, lengths.cumsum(0) - 1, 0)
        left, right = (own - 1) * has_right.roll(1, 0), (own + 1) * has_right
        window = torch.stack([left, own, right], 1).flatten()

        near = nn.functional.pad(codes.long(), (1, 0))[window].view(-1, 3)
        pairs = (near[:, :2] * 1_000_003 + near[:, 1:] * 7_919) % self.bigrams.num_embeddings
        bigrams = self.bigrams(pairs)
        if self.training:  # drop whole pairs, or their rows would memorise the training text
            bigrams = bigrams * self.dropout(torch.ones(len(pairs), 2, 1))
        context = torch.cat([bigrams.flatten(1), matches], 1)
        states = self.dropout(self.units(self.rows[codes]) + self.mix(context))
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            windows = nn.functional.pad(states, (0, 0, 1, 0)).index_select(0, window)
            states = norm(states + convolution(windows.view(-1, 3 * states.shape[1])).relu())
        return states, self.boundary(states)
