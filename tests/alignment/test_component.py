import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.training import Corpus

import zh_pipeline.alignment.factory
import zh_pipeline.formats.bitext.registry  # noqa: F401
from zh_pipeline.alignment.pairing import pair
from zh_pipeline.errors import InputError
from zh_pipeline.training.alignment.conversion import gold_docs

ROOT = Path(__file__).parents[2]


@pytest.fixture
def blank():
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_aligner")
    return nlp


def summary(doc):
    beads = [([span.text for span in b.zh], b.translation, b.confidence) for b in doc._.beads]
    return beads, [(link.zh.text, link.translation, link.bead) for link in doc._.links]


def test_beads_and_links(blank, raw_report):
    doc = blank(pair(blank, *raw_report))
    assert doc.text == raw_report[0]
    beads, links = summary(doc)
    assert beads[2][1] == [
        "Most of the money went to long-term care.",
        "The rest was used to build social housing.",
    ]
    assert ("颱風", "typhoon", 8) in links
    for link in doc._.links:
        bead = doc._.beads[link.bead]
        assert doc._.translation[slice(*link.offsets)] == link.translation
        assert bead.zh[0].start <= link.zh.start < bead.zh[-1].end
        assert bead.offsets[0][0] <= link.offsets[0] < bead.offsets[-1][1]


def test_given_segments_are_kept(blank):
    doc = blank(pair(blank, ["我餓了。我們吃飯吧。", ""], ["I am hungry. Let us eat."]))
    assert [span.text for bead in doc._.beads for span in bead.zh] == ["我餓了。我們吃飯吧。", ""]


def test_links_use_the_words_of_the_doc(blank):
    doc = Doc(blank.vocab, ["他", "在", "台北車站", "等", "你"], [False] * 5)
    doc._.translation = "He is waiting for you at Taipei Station"
    assert {("台北車站", "Taipei", 0), ("台北車站", "Station", 0)} <= set(summary(blank(doc))[1])


def test_a_changed_translation_has_no_stale_beads(blank):
    doc = blank(pair(blank, "我喜歡貓。", "I like cats."))
    assert len(doc._.beads) == 1
    doc._.translation = "Something else."
    assert doc._.beads == doc._.links == []


def test_unrelated_text_warns(blank, report, story):
    with pytest.warns(UserWarning, match="do not seem to translate"):
        assert blank(pair(blank, report.zh, story.en))._.links == []


def test_a_bad_setting_fails_when_the_pipe_is_added():
    with pytest.raises(InputError, match="unknown unit"):
        spacy.blank("zh").add_pipe("zh_aligner", config={"unit": "word"})


def test_nothing_loads_without_a_translation():
    code = (
        "import sys, spacy, zh_pipeline.alignment.factory; nlp = spacy.blank('zh');"
        "nlp.add_pipe('zh_aligner'); assert nlp('你好。')._.beads == [];"
        "assert not {'numba', 'zh_pipeline.alignment.lexicon'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_survives_docbin_pickle_and_processes(blank, raw_report):
    doc = blank(pair(blank, *raw_report))
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    [loaded] = DocBin().from_bytes(data).get_docs(blank.vocab)
    assert summary(loaded) == summary(pickle.loads(pickle.dumps(doc))) == summary(doc)
    assert len(pickle.dumps(blank.get_pipe("zh_aligner"))) < 1000
    copy = pickle.loads(pickle.dumps(blank))
    docs = [pair(copy, *raw_report), copy.make_doc("你好。")]
    assert list(map(summary, copy.pipe(docs, n_process=2, batch_size=1))) == [
        summary(doc),
        ([], []),
    ]


def test_only_a_lexicon_of_the_users_is_saved(blank, tmp_path):
    blank.to_disk(tmp_path)
    assert not (tmp_path / "zh_aligner/lexicon").exists()
    assert spacy.load(tmp_path)(pair(blank, "我喜歡貓。", "I like cats."))._.links
    blank.get_pipe("zh_aligner").learn([("霧峰快線", "Zorblax")])
    blank.to_disk(tmp_path)
    copy = spacy.util.load_model_from_config(blank.config).from_bytes(blank.to_bytes())
    for nlp in spacy.load(tmp_path), copy:
        doc = nlp(pair(nlp, "我搭霧峰快線回家。", "I go home on the Zorblax."))
        assert ("霧峰快線", "Zorblax", 0) in summary(doc)[1]


def test_spacy_train_and_evaluate(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    paths = {f"paths.{name}": str(tmp_path / f"{name}.spacy") for name in ("train", "dev")}
    for name in "train", "dev":
        gold_docs(ROOT / f"corpus/sample/alignment/{name}.jsonl").to_disk(paths[f"paths.{name}"])
    train("configs/aligner.cfg", tmp_path / "out", overrides=paths)
    nlp = spacy.load(tmp_path / "out/model-last")
    lexicon = nlp.get_pipe("zh_aligner").aligner.lexicon
    assert "海港市" in lexicon.zh_index
    assert "shufen" in lexicon.other_index
    assert nlp.evaluate(list(Corpus(paths["paths.dev"])(nlp)))["beads_f"] == pytest.approx(1.0)
