"""Count the default ranker's vocabulary in text of several genres."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from zh_pipeline.salience.concepts import SYMBOL_BITS, Concepts, pair_key
from zh_pipeline.salience.default.vocabulary import Vocabulary
from zh_pipeline.text.script import fold
from zh_pipeline.text.units import code_points

SIZE = 60_000
N_CUES = 3_000
_FLOOR = 1e-6  # a rate per character below which everything is equally rare
_CEILING = 1e-2
# Offices, bodies and places end in these, and would give away who a text is about.
_TITLE_OR_PLACE = re.compile(".*[长统员席官府院局部处署厅市县区乡镇国省州党军王帝卿使理裁台]")
_FUNCTION_CHARACTERS = (
    "的了是在有和与及或也都就才又再还更最很不没未无非将会能可应须要得把被让使对向从于以为因由"
    "若如但而且并则即故惟其之此该这那各每等们吗呢吧啊盼望请谢说今昨已曾仍均皆亦自至者所"
)


def _rates(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The keys in one genre, and how many passages hold each, per character."""
    passages = [fold(text[at : at + 50]) for text in texts for at in range(0, len(text), 50)]
    concepts = Concepts(passages)
    units = (concepts.ngrams(1), concepts.bigrams)
    spreads = np.concatenate([unit.spread for unit in units])
    return np.concatenate([unit.keys for unit in units]), spreads / concepts.lengths.sum()


def _cue_keys(common_words: Iterable[str]) -> np.ndarray:
    words = {fold(word) for word in common_words if len(word) == 2}
    codes = code_points("".join(w for w in words if not _TITLE_OR_PLACE.fullmatch(w)))
    return np.concatenate([pair_key(codes[::2], codes[1::2]), code_points(_FUNCTION_CHARACTERS)])


def count_vocabulary(
    written: Sequence[Sequence[str]], spoken: Sequence[Sequence[str]], common_words: Iterable[str]
) -> Vocabulary:
    """Build a vocabulary from the texts of each written and each spoken genre.

    Rarity comes from the median over genres, so a name that fills one of them is still rare.
    """
    genres = [_rates(texts) for texts in (*written, *spoken)]
    keys = np.unique(np.concatenate([genre_keys for genre_keys, _ in genres]))
    rates = np.zeros((len(genres), len(keys)), np.float32)
    for row, (genre_keys, genre_rates) in zip(rates, genres, strict=True):
        row[np.searchsorted(keys, genre_keys)] = genre_rates
    usual = np.median(rates, axis=0)
    kept = np.sort(np.argsort(-(usual + rates.mean(axis=0)), kind="stable")[:SIZE])
    keys, rates, usual = keys[kept], rates[:, kept], usual[kept]

    rarity = np.log(_CEILING / usual.clip(_FLOOR, _CEILING)) / np.log(_CEILING / _FLOOR)
    in_talk, in_print = rates[len(written) :].mean(axis=0), rates[: len(written)].mean(axis=0)
    spokenness = ((in_talk - in_print) / (in_talk + in_print + 100 * _FLOOR)).clip(0)
    is_cue = np.isin(keys, _cue_keys(common_words))
    cues = np.zeros(len(keys), np.int16)
    commonest = np.argsort(-rates.mean(axis=0) * is_cue, kind="stable")[: min(N_CUES, is_cue.sum())]
    cues[commonest] = np.arange(1, len(commonest) + 1)
    return Vocabulary(
        keys=np.append(keys, 1 << 2 * SYMBOL_BITS),
        rarity=np.append(rarity, 1).astype(np.float32),
        spokenness=np.append(spokenness, 0).astype(np.float32),
        cues=np.append(cues, 0).astype(np.int16),
    )
