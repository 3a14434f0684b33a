from pathlib import Path

import pytest

from zh_pipeline.alignment.lexicon import bundled_lexicon
from zh_pipeline.formats.bitext.pairs import read_known_pairs
from zh_pipeline.phrases.probabilities import score_phrases
from zh_pipeline.phrases.results import WordsAndLinks
from zh_pipeline.training.phrases import translation
from zh_pipeline.training.phrases.decoder import Decoder
from zh_pipeline.training.phrases.language_model import END, START, LanguageModel

SAMPLE = Path(__file__).parents[3] / "corpus" / "sample" / "phrases"
TEXT = [tuple(line.split()) for line in ("mèo đen ngủ", "mèo đen ăn", "chó trắng ngủ")]


@pytest.mark.parametrize("context", [(START, START), ("mèo", "đen"), ("chó", "đen"), ("x", "y")])
def test_probabilities_sum_to_one(context):
    model, words = LanguageModel(TEXT), {*sum(TEXT, ()), END, "unseen"}
    assert sum(model.probability((*context, word)) for word in words) == pytest.approx(1)


def test_the_decoder_swaps_copies_and_drops():
    words = {"黑": "đen", "貓": "mèo", "睡": "ngủ"}
    table = score_phrases(WordsAndLinks((zh,), (vi,), ((0, 0),)) for zh, vi in words.items())
    decoder = Decoder(table, LanguageModel(TEXT))
    assert decoder.translate(("黑", "貓", "睡", "了", "OK")) == ("mèo", "đen", "ngủ", "ok")
    assert decoder.translate(()) == ()


def test_pairs_mined_from_the_test_text_itself_raise_bleu(monkeypatch):
    monkeypatch.setattr(translation, "_DEV", 2)
    parallel, test = (read_known_pairs(SAMPLE / f"{name}.tsv") for name in ("train", "dev"))
    before, after = translation.compare_systems(
        parallel, test, test, bundled_lexicon("vi")
    ).values()
    assert (before["mined pairs"], before["gain"]) == (0, 0)
    assert after["BLEU"] > before["BLEU"] + 10
