import pickle
import shutil
from importlib.metadata import entry_points

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

from zh_pipeline.errors import InputError
from zh_pipeline.salience import component, extensions  # noqa: F401
from zh_pipeline.salience.methods import METHODS
from zh_pipeline.salience.store import BUNDLED


@spacy.registry.misc("tests.last_first.v1")
def make_last_first():
    return lambda document: np.arange(len(document))


def pipeline(**config):
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_salience", config=config)
    return nlp


def summary(doc):
    return [span.text for span in doc._.summary]


def test_nothing_is_computed_until_a_result_is_read(texts):
    doc = pipeline()(texts["bus"])
    assert list(doc.user_data) == [extensions.SETTINGS]
    assert summary(doc) == [texts["bus"].splitlines()[0]]
    assert doc._.summary[0]._.salience == 1
    assert 0 < doc[-5:]._.salience < 1


def test_docs_without_text_or_without_the_component():
    assert (pipeline()("")._.summary, pipeline()("")._.keywords) == ([], [])
    doc = spacy.blank("zh")("今天下雨。")
    assert (doc._.summary, doc._.keywords, doc[:]._.salience) == (None, None, None)


def test_salience_follows_doc_sents_even_when_they_change(texts):
    nlp = pipeline(ranker="lead", sentences=1)
    doc = nlp(texts["bus"])
    assert doc[10:12]._.salience == 1
    doc = nlp.add_pipe("sentencizer", config={"punct_chars": ["，", "。"]})(doc)
    assert [s._.salience for s in doc.sents][:3] == pytest.approx([1, 1 / 2, 1 / 3])
    assert doc._.summary == [next(doc.sents)]


def test_a_part_of_a_doc_does_not_inherit_its_results(texts):
    doc = pipeline(sentences=1)(texts["bus"])
    assert summary(doc)
    assert summary(doc[-19:].as_doc(copy_user_data=True)) == [doc[-19:].text]


def test_two_pipelines_keep_their_own_settings(texts):
    docs = [pipeline(**c)(texts["bus"]) for c in ({"sentences": 3}, {"query": "票價", "chars": 5})]
    assert len(summary(docs[0])) == 3
    assert summary(docs[1]) == ["票價不會因此調整。"]


@pytest.mark.parametrize("ranker", ["default", {"@misc": "tests.last_first.v1"}])
@pytest.mark.parametrize("read_first", [False, True])
def test_docs_survive_docbin_and_pickle(texts, ranker, read_first):
    nlp = pipeline(ranker=ranker, sentences=2)
    doc, expected = nlp(texts["bus"]), summary(nlp(texts["bus"]))
    if read_first:
        summary(doc)
    packed = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (unpacked,) = DocBin().from_bytes(packed).get_docs(spacy.blank("zh").vocab)
    for copy in (unpacked, pickle.loads(pickle.dumps(doc))):
        assert summary(copy) == expected
        assert max(span._.salience for span in copy._.summary) == 1


def test_two_processes(texts):
    nlp = pipeline(sentences=2)
    docs = nlp.pipe(texts.values(), n_process=2, batch_size=2)
    assert list(map(summary, docs)) == [summary(nlp(text)) for text in texts.values()]


@pytest.mark.parametrize("ranker", ["tests.last_first.v1", {"@misc": "tests.last_first.v1"}])
def test_a_registered_ranker(texts, ranker):
    assert summary(pipeline(ranker=ranker, sentences=1)(texts["bus"]))[0].startswith("首批")


RANKERS = [point.name for point in entry_points(group="spacy_misc") if "_ranker.v" in point.name]


def test_every_method_has_an_entry_point():
    classes = {spacy.registry.get("misc", name) for name in RANKERS}
    assert classes == set(map(type, METHODS.values()))


@pytest.mark.parametrize("name", RANKERS)
def test_each_method_resolves_from_a_config(name):
    assert (
        pipeline(ranker={"@misc": name}).get_pipe("zh_salience").summarizer.ranker
        in METHODS.values()
    )


def test_a_config_sets_a_rankers_parameters():
    block = {"@misc": "zh_pipeline.embedding_dlm_ranker.v1", "embedding": "skipgram", "weight": 0.2}
    ranker = pipeline(ranker=block).get_pipe("zh_salience").summarizer.ranker
    assert (ranker.embedding, ranker.weight) == ("skipgram", 0.2)


@pytest.mark.parametrize("config", [{"ranker": "best"}, {"ratio": 2.0}, {"keywords": -1}])
def test_bad_settings_fail_at_once(config):
    with pytest.raises(InputError):
        pipeline(**config)


def test_the_bundled_weights_are_not_copied_or_retrained(texts, tmp_path):
    nlp = pipeline(sentences=2)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert not list(tmp_path.rglob("*.npz"))
    assert summary(spacy.load(tmp_path)(texts["bus"])) == summary(nlp(texts["bus"]))


def test_overfit_score_save_and_load(texts, tmp_path):
    nlp = pipeline(ranker={"@misc": "zh_pipeline.default_ranker.v1", "epochs": 150}, sentences=1)
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in texts.values()]
    for example in examples:
        wanted = pipeline(ranker="lead", sentences=5)(example.text)._.summary[-1]
        example.reference._.reference_summaries = [wanted.text]
    assert nlp.evaluate(examples)["rouge_2_f"] < 0.3
    nlp.initialize(lambda: examples)
    assert nlp.evaluate(examples)["rouge_2_f"] > 0.8

    nlp.to_disk(tmp_path)
    expected = summary(nlp(texts["bus"]))
    assert expected != summary(pipeline(sentences=1)(texts["bus"]))
    from_bytes = pipeline(sentences=1).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert summary(copy(texts["bus"])) == expected


def test_a_saved_pipeline_carries_its_background(texts, tmp_path):
    background = tmp_path / "background"
    background.mkdir()
    shutil.copy(BUNDLED / "network.npz", background)
    pipeline(background=str(background)).to_disk(tmp_path / "saved")
    shutil.rmtree(background)
    assert summary(spacy.load(tmp_path / "saved")(texts["bus"]))
    with pytest.raises(InputError, match="not a folder that the background workflow built"):
        pipeline(background=str(background))(texts["bus"])


def test_a_damaged_or_newer_model_is_named(texts, tmp_path):
    (tmp_path / "network.npz").write_bytes((BUNDLED / "network.npz").read_bytes()[:999])
    with pytest.raises(InputError, match=r"network\.npz: not a salience model"):
        pipeline(background=str(tmp_path))(texts["bus"])
    np.savez(tmp_path / "network.npz", format_version=99)
    with pytest.raises(InputError, match="format 99"):
        pipeline(background=str(tmp_path))(texts["bus"])


def test_after_the_parser_it_uses_the_docs_sentences_and_tags(nlp, texts):
    doc = pipeline(sentences=2, keywords=3).get_pipe("zh_salience")(nlp(texts["bus"]))
    assert all(span in list(doc.sents) for span in doc._.summary)
    assert len(doc._.keywords) == 3
    assert "電動公車" in doc._.keywords


def test_keywords_without_a_parser_in_the_pipeline(texts):
    assert pipeline()(texts["mangrove"])._.keywords[0] == "红树林"
