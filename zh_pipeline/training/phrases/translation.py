"""The paper's extrinsic test: does a translation system gain from the mined pairs?"""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.phrases import parsing
from zh_pipeline.phrases.linking import link_sentences
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.probabilities import score_phrases
from zh_pipeline.phrases.results import Words, WordsAndLinks
from zh_pipeline.phrases.selection import LINKED, table_words
from zh_pipeline.runtime.extras import require
from zh_pipeline.training.phrases.alt import TextPair
from zh_pipeline.training.phrases.decoder import Decoder
from zh_pipeline.training.phrases.extraction import all_consistent
from zh_pipeline.training.phrases.language_model import LanguageModel

_DEV = 150  # pairs taken from the parallel half, to choose the word bonus
_WORD_BONUSES = (1.0, 1.5, 2.0)
_RESAMPLES = 1000


def compare_systems(
    parallel: Sequence[TextPair],
    comparable: Sequence[TextPair],
    test: Sequence[TextPair],
    lexicon: Lexicon,
) -> dict[str, dict[str, float]]:
    """Score a system built on `parallel`, alone and with what the shuffled `comparable` yields."""
    train, dev = _linked(parallel[:-_DEV], lexicon), _linked(parallel[-_DEV:], lexicon)
    tested = _linked(test, lexicon)
    extracted = [phrase for sentence in train for phrase in all_consistent(sentence)]
    model = LanguageModel(sentence.other for sentence in train)
    shuffled = random.Random(0).sample([other for _, other in comparable], len(comparable))
    mined = Miner(lexicons=[lexicon]).mine([zh for zh, _ in comparable], shuffled).pairs
    wanted = {run for sentence in dev + tested for run in _runs(sentence.zh)}

    results: dict[str, dict[str, float]] = {}
    counts = []
    for name, added in ("half of ALT", []), ("with mined pairs", [pair.words for pair in mined]):
        table = list(score_phrases(extracted + added, wanted))
        decoders = (Decoder(table, model, bonus) for bonus in _WORD_BONUSES)
        best = max(decoders, key=lambda decoder: _bleu(_counts(decoder, dev)))
        counts.append(_counts(best, tested))
        results[name] = {"mined pairs": len(added), "distinct": len({p[:2] for p in added})}
        results[name] |= {"BLEU": _bleu(counts[-1])} | _gain(counts[0], counts[-1])
    return results


def _linked(pairs: Sequence[TextPair], lexicon: Lexicon) -> list[WordsAndLinks]:
    zh = parsing.parse(parsing.chinese_parser(), [zh for zh, _ in pairs])
    others = [parsing.without_tree(lexicon.language, other) for _, other in pairs]
    parsed = list(zip(zh, others, strict=True))
    return [
        WordsAndLinks(
            *table_words(*pair, lexicon.language),
            tuple((row, column) for row, column in np.argwhere(links.chances > LINKED).tolist()),
        )
        for pair, links in zip(parsed, link_sentences(lexicon, parsed), strict=True)
    ]


def _runs(words: Words) -> Iterator[Words]:
    return (words[a:b] for a in range(len(words)) for b in range(a + 1, len(words) + 1))


def _counts(decoder: Decoder, sentences: Sequence[WordsAndLinks]) -> np.ndarray:
    """Give each sentence's matched and total n-grams, its length and its reference's."""
    metric = require("sacrebleu", "train").BLEU(tokenize="none", effective_order=True)
    scores = (
        metric.sentence_score(" ".join(decoder.translate(zh)), [" ".join(reference)])
        for zh, reference, _ in sentences
    )
    return np.array([[*s.counts, *s.totals, s.sys_len, s.ref_len] for s in scores])


def _bleu(counts: np.ndarray) -> float:
    totals = counts.sum(axis=0).tolist()
    return (
        require("sacrebleu", "train").BLEU.compute_bleu(totals[:4], totals[4:8], *totals[8:]).score
    )


def _gain(before: np.ndarray, after: np.ndarray) -> dict[str, float]:
    """Give the gain, and its 95% interval by the paired bootstrap."""
    samples = np.random.default_rng(0).integers(len(before), size=(_RESAMPLES, len(before)))
    low, high = np.percentile([_bleu(after[s]) - _bleu(before[s]) for s in samples], (2.5, 97.5))
    return {"gain": _bleu(after) - _bleu(before), "from": low, "to": high}
