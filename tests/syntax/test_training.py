"""The trainable components overfit, save, reload, export and fine-tune."""

from itertools import islice
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from zh_pipeline.errors import InputError
from zh_pipeline.formats.conllu import read_conllu
from zh_pipeline.syntax.targets import SOFT_TARGETS
from zh_pipeline.training.syntax.export import export
from zh_pipeline.training.syntax.label import label_texts

ROOT = Path(__file__).parents[2]
TINY = {
    "components.zh_segmenter.model.pretrained": None,
    "components.zh_segmenter.model.width": 64,
    "components.zh_segmenter.model.depth": 1,
    "components.zh_parser.model.width": 48,
}
NO_FILES = {"paths.labelled": None, "paths.word_lists": None}
TINY_STUDENT = TINY | NO_FILES | {"components.zh_segmenter.model.bigram_rows": 2503}


def create(config, overrides):
    fix_random_seed(0)
    settings = spacy.util.load_config(
        ROOT / "configs" / f"{config}.cfg", overrides, interpolate=True
    )
    return spacy.util.load_model_from_config(settings, auto_fill=True)


def gold_examples(nlp):
    docs = list(read_conllu(ROOT / "corpus/sample/syntax/questions-train.conllu", nlp.vocab))
    chosen = [*docs[:5], *islice((doc for doc in docs if doc.ents), 3)]
    return [Example(nlp.make_doc(doc.text), doc) for doc in chosen]


def fit(nlp, examples, steps, rate=0.005):
    nlp.initialize(lambda: examples)
    optimizer = Adam(rate)
    for _ in range(steps):
        nlp.update(examples, sgd=False)  # as `spacy train` does
        for _, pipe in nlp.pipeline:
            pipe.finish_update(optimizer)
    return nlp


def assert_perfect(nlp, examples):
    scores = nlp.evaluate(examples)
    assert [scores[f"{name}_f"] for name in ("words", "upos", "xpos", "las", "ents")] == [1.0] * 5


@pytest.fixture(scope="module")
def teacher():
    nlp = create("teacher", TINY)
    return fit(nlp, gold_examples(nlp), 100)


def test_the_teacher_overfits_saves_and_reloads(teacher, tmp_path):
    teacher.to_disk(tmp_path)
    for nlp in teacher, spacy.load(tmp_path):
        assert_perfect(nlp, gold_examples(nlp))


def test_the_student_learns_from_soft_targets_alone_and_exports(teacher, tmp_path):
    labelled = label_texts(teacher, ["\n\n".join(e.text for e in gold_examples(teacher))])
    student = create("student", TINY_STUDENT)
    student.config["initialize"]["components"]["zh_parser"]["labels"] = teacher.get_pipe(
        "zh_parser"
    ).label_data
    bare = DocBin(["ORTH", "SENT_START"], store_user_data=True, docs=labelled)
    (doc,) = bare.get_docs(student.vocab)
    assert SOFT_TARGETS in doc.user_data and not doc.has_annotation("DEP")
    fit(student, [Example(student.make_doc(doc.text), doc)], 100)
    assert_perfect(student, gold_examples(student))

    student.to_disk(tmp_path / "student")
    DocBin(docs=labelled).to_disk(tmp_path / "calibration.spacy")
    export(tmp_path / "student", tmp_path / "calibration.spacy", tmp_path / "exported")
    exported = spacy.load(tmp_path / "exported")
    assert not exported.get_pipe("zh_parser").is_trainable
    assert_perfect(exported, gold_examples(exported))

    with pytest.raises(InputError, match="needs the zh_segmenter that it was trained with"):
        spacy.load(tmp_path / "exported", exclude=["zh_segmenter"])("你好")


def test_updating_with_an_optimizer_trains_both_components():
    nlp = create("student", TINY_STUDENT)
    examples = gold_examples(nlp)
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.005)
    for _ in range(100):
        nlp.update(examples, sgd=optimizer)
    assert_perfect(nlp, examples)


def test_fine_tuning_starts_from_the_bundled_model_and_adds_labels(nlp):
    tuned = create("student", NO_FILES | {"paths.start_from": "bundled"})
    reference = Doc(
        tuned.vocab,
        ["三倍券", "很", "好用"],
        [False] * 3,
        pos=["PROPN", "ADV", "ADJ"],
        tags=["NEW", "RB", "JJ"],
        heads=[2, 2, 2],
        deps=["topic", "advmod", "ROOT"],
        ents=["B-PRODUCT", "O", "O"],
    )
    examples = [Example(tuned.make_doc(reference.text), reference)]
    text = "他們昨天在日本買了三本書。"
    untrained = fit(tuned, examples, 0)(text)
    assert [(t.text, t.head.i) for t in untrained] == [(t.text, t.head.i) for t in nlp(text)]
    assert_perfect(fit(tuned, examples, 40, rate=0.001), examples)


def test_the_teacher_exports_without_int8(teacher, tmp_path):
    teacher.to_disk(tmp_path / "teacher")
    DocBin(docs=[e.reference for e in gold_examples(teacher)]).to_disk(tmp_path / "train.spacy")
    export(tmp_path / "teacher", tmp_path / "train.spacy", tmp_path / "exported", int8=False)
    exported = spacy.load(tmp_path / "exported")
    assert not exported.get_pipe("zh_segmenter").is_trainable
    assert_perfect(exported, gold_examples(exported))
    assert exported("好").has_annotation("DEP")  # a batch of another shape than the traced one


def test_the_student_overfits_vietnamese_and_reloads(tmp_path):
    words = ["Học sinh", "học", "sinh học", "."]
    lists = tmp_path / "lists.json"
    srsly.write_json(lists, {"syllables": ["học", "sinh", "."], "dictionary": words})
    nlp = create("student", TINY_STUDENT | {"nlp.lang": "vi", "paths.word_lists": str(lists)})
    tree = {"heads": [1, 1, 1, 1], "deps": ["nsubj", "ROOT", "obj", "punct"]}
    reference = Doc(nlp.vocab, words, pos=["NOUN", "VERB", "NOUN", "PUNCT"], **tree)
    examples = [Example(nlp.make_doc(reference.text), reference)]
    fit(nlp, examples, 40).to_disk(tmp_path / "trained")
    doc = spacy.load(tmp_path / "trained")(reference.text)
    assert [(t.text, t.dep_) for t in doc] == list(zip(words, tree["deps"], strict=True))
