"""The paper's network: an autoencoder for each language, a map each way, and a classifier."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from zh_pipeline.phrases.paper.inputs import EDGE, UNKNOWN
from zh_pipeline.runtime.torch_shim import Dropout, Network
from zh_pipeline.syntax.torch_padding import Padding

_DECODED_WORDS = 3000  # the commonest; a softmax over all would take most of the time
_MARGIN = 1.0


class Autoencoder(nn.Module):
    """Encodes the phrases of one language, and rebuilds them from their vectors."""

    def __init__(self, words: int, word_width: int, width: int, context: bool) -> None:
        super().__init__()
        self.context = context
        self.embed = nn.Embedding(words, word_width, sparse=True)
        nn.init.normal_(self.embed.weight, std=0.3)
        self.drop = Dropout()
        self.encoder = nn.LSTM(word_width, width, batch_first=True)
        self.decoder = nn.LSTM(word_width + width, width, batch_first=True)
        self.output = nn.Linear(width, min(words, _DECODED_WORDS))

    def encode(self, words: Tensor, lengths: Tensor, phrases: Tensor) -> Tensor:
        """Weigh each phrase's states by their dot products with its sentence's last state."""
        owners, _, sizes = phrases.unbind(1)
        grid, mask = _phrase_words(words, phrases)
        states = self._read(grid)
        if not self.context:
            return states[torch.arange(len(sizes)), sizes - 1]
        sentences = self._read(Padding(lengths).pad(words))[torch.arange(len(lengths)), lengths - 1]
        matches = (states * sentences[owners, None]).sum(2).masked_fill(~mask, -torch.inf)
        return (matches.softmax(1)[..., None] * states).sum(1)

    def _read(self, grid: Tensor) -> Tensor:
        return self.encoder(self.drop(self.embed(grid)))[0].float()

    def reconstruction_errors(self, words: Tensor, phrases: Tensor, vectors: Tensor) -> Tensor:
        """Give E_rec of each phrase: the decoder's cross-entropy, averaged over words and end."""
        grid, mask = _phrase_words(words, phrases)
        edges = torch.full((len(grid), 1), EDGE)
        targets = torch.cat([grid.masked_fill(~mask, EDGE), edges], 1)
        targets = targets.masked_fill(targets >= self.output.out_features, UNKNOWN)
        previous = self.drop(self.embed(torch.cat([edges, grid], 1)))
        given = vectors[:, None].expand(-1, previous.shape[1], -1)
        states = self.decoder(torch.cat([previous, given], 2))[0]
        counted = torch.cat([torch.ones_like(mask[:, :1]), mask], 1)
        errors = cross_entropy(self.output(states[counted]), targets[counted], reduction="none")
        totals = torch.zeros(len(grid)).index_add(0, counted.nonzero()[:, 0], errors)
        return totals / counted.sum(1)


def _phrase_words(words: Tensor, phrases: Tensor) -> tuple[Tensor, Tensor]:
    steps = torch.arange(int(phrases[:, 2].max()))
    mask = steps < phrases[:, 2:]
    return words[(phrases[:, 1:2] + steps) * mask], mask


class PhraseNetwork(Network):
    """Takes both sides' words, lengths and phrases, then rows of pairs of phrase numbers."""

    def __init__(
        self,
        zh_words: int,
        other_words: int,
        word_width: int,
        width: int,
        context: bool,
        alpha: float,
        is_pretraining: bool,
    ) -> None:
        super().__init__()
        self.alpha, self.is_pretraining = alpha, is_pretraining
        self.zh = Autoencoder(zh_words, word_width, width, context)
        self.other = Autoencoder(other_words, word_width, width, context)
        self.to_zh, self.to_other = nn.Linear(width, width), nn.Linear(width, width)
        self.hidden = nn.Linear(2 * width, width)  # W_a and W_b, side by side
        self.output = nn.Linear(width, 1)

    def forward(self, *inputs: Tensor) -> tuple[Tensor]:
        """Give each pair's logit. Pre-training gives its loss, or to predict its distance."""
        zh, other, pairs = inputs[:3], inputs[3:6], inputs[6]
        zh_vectors, other_vectors = self.zh.encode(*zh), self.other.encode(*other)
        source, target = zh_vectors[pairs[:, 0]], other_vectors[pairs[:, 1]]
        if not self.is_pretraining:
            compared = torch.cat([source * target, (source - target).abs()], 1)
            with torch.autocast("cpu", enabled=False):  # bfloat16 would make many scores tie
                return (self.output(self.hidden(compared).tanh())[:, 0],)
        there, back = self.distances(source, target)
        if not self.training:
            return (there + back,)
        # The last two columns are negatives: another Chinese phrase, and another translation.
        wrong_there, _ = self.distances(source, other_vectors[pairs[:, 3]])
        _, wrong_back = self.distances(zh_vectors[pairs[:, 2]], target)
        semantic = (there - wrong_there + _MARGIN).relu() + (back - wrong_back + _MARGIN).relu()
        rebuilding = (
            self.zh.reconstruction_errors(zh[0], zh[2], zh_vectors)[pairs[:, 0]]
            + self.other.reconstruction_errors(other[0], other[2], other_vectors)[pairs[:, 1]]
        )
        return (self.alpha * rebuilding + (1 - self.alpha) * semantic,)

    def distances(self, source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Give d(s, t) = ½‖p_s − tanh(W p_t + b)‖², and the same the other way."""
        return (
            (source - self.to_zh(target).tanh()).square().sum(1) / 2,
            (target - self.to_other(source).tanh()).square().sum(1) / 2,
        )

    def set_vectors(self, side: int, rows: list[int], vectors: object) -> None:
        """Start some words of the Chinese (0) or the translation (1) from pretrained vectors."""
        (self.zh, self.other)[side].embed.weight.data[rows] = torch.tensor(vectors).float()
