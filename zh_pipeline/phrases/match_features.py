"""What the network that accepts a sentence match sees of it."""

import numpy as np

from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.foreign_names import add_name_evidence
from zh_pipeline.phrases.shapes import NAME, SHAPES

NUMBERS = 45

_STRONG, _BEYOND_DOUBT = 2.0, 4.0  # log-likelihood ratios, over the root of the number of words
_CHANCE_SOUND = 5.0  # the log evidence that some run of a sentence gives almost any name


def owners_of(extents: np.ndarray, sizes: tuple[int, int]) -> list[np.ndarray]:
    """For each side, give the match that holds each sentence, or -1."""
    owners = [np.full(size, -1) for size in sizes]
    for number, (zh_first, zh_end, first, end) in enumerate(extents.tolist()):
        owners[0][zh_first:zh_end] = owners[1][first:end] = number
    return owners


def describe_matches(
    bitext: Bitext, extents: np.ndarray, details: np.ndarray, pairs: np.ndarray, totals: np.ndarray
) -> np.ndarray:
    """Measure each match by itself, against its rivals, and by how its surroundings fare."""
    sizes = len(bitext.zh), len(bitext.other)
    sides = extents[:, :2], extents[:, 2:]
    starts = (tokens.starts for tokens in bitext.tokens)
    words = np.hstack([np.diff(s[side]) for s, side in zip(starts, sides, strict=True)]) + 1
    zh_length, length = (
        np.diff(s[side])[:, 0] + 1 for s, side in zip(bitext.lengths, sides, strict=True)
    )
    stretch = np.log(length / zh_length / bitext.lexicon.language.length_ratio)
    scores, counts = details[:, :, :2], details[:, :, 2:]
    total, spread = scores.sum(axis=(1, 2)) / 2, np.sqrt(words.sum(axis=1))
    strength = total / spread

    held_by = [owners[pairs[:, n]] for n, owners in enumerate(owners_of(extents, sizes))]
    rivals = np.tile(-spread, (2, 1))
    for best, holders in zip(rivals, held_by, strict=True):
        is_rival = (holders >= 0) & (held_by[0] != held_by[1])
        np.maximum.at(best, holders[is_rival], totals[is_rival])

    gaps = extents[1:, [0, 2]] - extents[:-1, [1, 3]]
    follows = ((gaps >= 0) & (gaps <= 1)).all(axis=1)
    neighbours = np.zeros((2, len(extents)))
    neighbours[0, 1:] = follows * (strength[:-1] + 1).clip(0, 4)
    neighbours[1, :-1] = follows * (strength[1:] + 1).clip(0, 4)
    sounds = np.zeros((len(extents), 3))
    for match in np.flatnonzero((strength < _BEYOND_DOUBT) & (counts[:, 0, SHAPES + NAME] > 0.5)):
        sounds[match] = _names_by_sound(bitext, extents[match])
    is_strong = strength > _STRONG
    return np.column_stack(
        [
            *(scores[:, way] / words[:, [1 - way]] for way in (0, 1)),
            *(scores[:, way] / np.sqrt(words[:, [1 - way]]) / 3 for way in (0, 1)),
            *(np.log1p(counts[:, way]) - 1 for way in (0, 1)),
            np.log(words) - 3,
            2 * stretch,
            2 * np.abs(stretch),
            np.diff(sides[0]) + np.diff(sides[1]) - 2,
            ((total - rivals) / spread / 3).T,
            neighbours.T / 2,
            sounds,
            (is_strong.sum() - is_strong) / min(sizes),
            np.log1p(is_strong.sum() - is_strong) / 3,
            np.tile(np.log(np.minimum(sizes, 2000)) / 4, (len(extents), 1)),
            np.full(len(extents), bitext.lexicon.language.code == "en"),
        ]
    ).astype(np.float32)


def _names_by_sound(bitext: Bitext, extent: np.ndarray) -> tuple[float, float, float]:
    """Measure how many names the Chinese spells out, and how many it does not. This is slow."""
    zh, other = (
        [
            tokens.forms[n]
            for n in tokens.numbers[tokens.starts[first] : tokens.starts[end]].tolist()
        ]
        for tokens, (first, end) in zip(bitext.tokens, extent.reshape(2, 2), strict=True)
    )
    minor = bitext.lexicon.language.function_words
    names = [w for w in dict.fromkeys(other) if w.istitle() and w.isascii() and w not in zh]
    names = [name for name in names if name.lower() not in minor]
    if not zh or not names:
        return 0.0, 0.0, 0.0
    evidence = np.zeros((len(zh), len(names)))
    add_name_evidence(evidence, zh, names, bitext.lexicon)
    heard = (np.log1p(evidence.max(axis=0)) - _CHANCE_SOUND).clip(0)
    return heard.max() / 2, np.log1p(heard.sum()), np.log1p(np.count_nonzero(heard == 0))
