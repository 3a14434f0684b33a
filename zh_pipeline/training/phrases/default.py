"""What the bundled networks learn from."""

import random
from pathlib import Path

from zh_pipeline.alignment.lexicon import Lexicon, bundled_lexicon
from zh_pipeline.alignment.links import WordEncoder
from zh_pipeline.phrases.judge import Judge
from zh_pipeline.phrases.network import Network
from zh_pipeline.training.alignment import bitext
from zh_pipeline.training.phrases import alt
from zh_pipeline.training.phrases.labelling import Labeller
from zh_pipeline.training.phrases.sentence_matcher import fit_matcher

_VIETNAMESE_DOCUMENTS, _ENGLISH_DOCUMENTS = 1000, 200
_ENGLISH_PAIRS = {"tico19": 800, "law": 500, "tatoeba": 300}
_EPOCHS, _RATE = 3, 3e-3


def train_matcher(corpora: Path, held_out: Lexicon) -> Network:
    """Train the network that accepts sentence matches."""
    english = [(row[0], row[1]) for row in bitext.read_rows(corpora / bitext.SOURCES["tico19"])]
    return fit_matcher(
        [
            (held_out, alt.read_alt(corpora)[alt.TRAIN], _VIETNAMESE_DOCUMENTS),
            (bundled_lexicon("en"), english, _ENGLISH_DOCUMENTS),
        ]
    )


def english_pairs(corpora: Path) -> list[alt.TextPair]:
    """Take some sentences of each kind."""
    sources = ((bitext.read_pairs(corpora, name), n) for name, n in _ENGLISH_PAIRS.items())
    return [pair for pairs, count in sources for pair in random.Random(0).sample(pairs, count)]


def train_judge(corpora: Path, held_out: Lexicon, teacher: Lexicon, encoder: WordEncoder) -> Judge:
    """Train the phrase classifier to see, with `held_out` alone, what the teacher sees."""
    english = bundled_lexicon("en")
    labelled = Labeller(alt.read_alt(corpora)[alt.TRAIN], teacher, encoder).proposed(held_out)
    labelled += Labeller(english_pairs(corpora), english, encoder).proposed(english)
    return Judge.untrained(labelled).tuned(labelled, _EPOCHS, _RATE)
