import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train

from zh_pipeline.alignment.storage import BUNDLED
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.candidates import BOUNDARY, RANDOM, TRUE, Candidates
from zh_pipeline.phrases.paper.registry import autoencoder_classifier, svm_classifier
from zh_pipeline.phrases.sentence import Sentence
from zh_pipeline.training.phrases.corpus import write_labelled
from zh_pipeline.training.phrases_paper.__main__ import table

pytest.importorskip("torch")

CONFIGS = Path(__file__).parents[3] / "configs"
SETTING = "components.zh_phrase_aligner.classifier"
TEXTS = [
    ("黑 貓 吃 魚", "mèo đen ăn cá"),
    ("白 狗 喝 水", "chó trắng uống nước"),
    ("紅 鳥 看 花", "chim đỏ xem hoa"),
    ("老 人 買 書", "người già mua sách"),
]


def sentence(text):
    rows = [(*word.span(), 0, 0, n) for n, word in enumerate(re.finditer(r"\S+", text))]
    return Sentence.of_columns(text, np.array(rows))


def candidates(zh, vi, spans, kinds):
    return Candidates(sentence(zh), sentence(vi), "vi", np.array(spans), np.array(kinds))


HALVES = [(0, 2, 0, 2), (2, 4, 2, 4)]
RELATED = [candidates(*pair, [*HALVES, (0, 2, 0, 3)], [TRUE, TRUE, BOUNDARY]) for pair in TEXTS]
UNRELATED = [
    candidates(TEXTS[n][0] + " 。", TEXTS[n - 1][1] + " .", HALVES, [RANDOM, RANDOM])
    for n in range(len(TEXTS))
]
BATCH = RELATED + UNRELATED


def small(**settings):
    spacy.util.fix_random_seed(0)
    classifier = autoencoder_classifier(word_width=16, width=16, **settings)
    vectors = [
        {word: np.random.normal(size=16) for pair in TEXTS for word in pair[side].split()}
        for side in (0, 1)
    ]
    classifier.initialize(lambda: BATCH, vectors=vectors)
    return classifier


def run(folder, config, **overrides):
    write_labelled(folder.parent / "pairs.spacy", BATCH)
    paths = dict.fromkeys(("paths.train", "paths.dev"), str(folder.parent / "pairs.spacy"))
    train(CONFIGS / config, folder, overrides=paths | overrides)
    return spacy.load(folder / "model-last").get_pipe("zh_phrase_aligner").classifier


def test_both_stages_overfit_under_spacy_train_and_survive_saving(tmp_path, capsys):
    tiny = {f"{SETTING}.word_width": 16, f"{SETTING}.width": 32, "training.dropout": 0.0}
    tiny |= {"training.max_steps": 80, "training.optimizer.learn_rate.rate": 0.03}
    pretrained = run(tmp_path / "first", "phrases_autoencoder.cfg", **tiny)
    scores = pretrained.predict(BATCH)
    assert (np.array(scores[:4])[:, :2] > np.array(scores[4:])).all()

    tiny |= {f"{SETTING}.stage": "classifier", f"{SETTING}.hard_negatives": True}
    tiny |= {"paths.start_from": str(tmp_path / "first/model-last")}
    tuned = run(tmp_path / "second", "phrases_autoencoder.cfg", **tiny)
    for found, labelled in zip(tuned.predict(BATCH), BATCH, strict=True):
        assert (found > 0.5).tolist() == labelled.labels.tolist()

    table(tmp_path / "pairs.spacy", tmp_path / "table.json", [tmp_path / "second"])
    assert re.search(r"second( +100){6}\nbundled default", capsys.readouterr().out)


def test_the_svm_generalises_through_the_dictionary(tmp_path):
    svm = run(tmp_path / "svm", "phrases_svm.cfg", **{"paths.lexicon": str(BUNDLED / "vi.lexicon")})
    unseen = candidates("經濟 政府", "kinh tế chính phủ", [(0, 1, 0, 2), (0, 1, 2, 4)], [0, 1])
    assert (svm.predict([unseen])[0] > 0.5).tolist() == [True, False]


@pytest.mark.parametrize("context", [True, False])
def test_only_the_full_model_looks_at_the_sentence(context):
    other_sentence = replace(RELATED[0], zh=sentence("黑 貓 喝 水 老 人"))
    before, after = (
        small(context=context).predict([c])[0][0] for c in (RELATED[0], other_sentence)
    )
    assert (before != after) == context


def test_a_pair_is_scored_alike_in_any_company():
    classifier = small()
    longer = candidates("老 人 買 書 看 花", "người già mua sách xem hoa", [(0, 6, 0, 6)], [TRUE])
    empty = replace(longer, spans=np.zeros((0, 4), int))
    _, nothing, together = classifier.predict([longer, empty, RELATED[0]])
    assert together == pytest.approx(classifier.predict(RELATED[:1])[0], abs=2e-3)
    assert nothing.size == 0


@pytest.mark.parametrize(("alpha", "learning"), [(1.0, "zh.decoder"), (0.0, "to_zh")])
def test_alpha_shares_out_the_two_losses(alpha, learning):
    classifier = small(stage="pretraining", alpha=alpha)
    classifier.update(RELATED, 0.0)
    module = classifier.model.shims[0].module
    moved = [
        name
        for name in ("zh.decoder", "to_zh")
        if any(p.grad.any() for p in module.get_submodule(name).parameters())
    ]
    assert moved == [learning]


def test_misuse_gets_one_line():
    with pytest.raises(InputError, match="is for Vietnamese, not English"):
        small().predict([replace(RELATED[0], language="en")])
    with pytest.raises(InputError, match="the saved phrase classifier has"):
        autoencoder_classifier().from_bytes(small().to_bytes())
    with pytest.raises(InputError, match="not a phrase SVM file"):
        svm_classifier().from_bytes(small().to_bytes())
    for untrained in autoencoder_classifier(), svm_classifier():
        with pytest.raises(InputError, match="train it first"):
            untrained.predict(BATCH)
