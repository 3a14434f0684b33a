"""The components beside the rest of spaCy."""

import json
import pickle
import subprocess
import sys
from importlib.metadata import distribution

import pytest
import spacy
from spacy import displacy
from spacy.matcher import DependencyMatcher, Matcher
from spacy.tokens import Doc, DocBin

import zh_pipeline
from zh_pipeline.errors import InputError

TEXT = "他們昨天在日本買了三本書。 我不是學生。"
TEXTS = [TEXT, "", "今天天氣很好。", "Hello 世界\n"]


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)


def test_annotations(nlp):
    doc = nlp(TEXT)
    tokens = {token.text: token for token in doc}
    assert (tokens["他們"].lemma_, tokens["他們"].morph.get("Number")) == ("他", ["Plur"])
    assert (tokens["書"].pos_, tokens["書"].tag_, tokens["書"].head.text) == ("NOUN", "NN", "買")
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("日本", "LOC")]
    assert {"他們", "三本書", "學生"} <= {chunk.text for chunk in doc.noun_chunks}


def test_matchers_and_displacy(nlp):
    doc = nlp(TEXT)
    matcher = Matcher(nlp.vocab)
    matcher.add("count", [[{"POS": "NUM"}, {"TAG": "NNB"}, {"LEMMA": "書"}]])
    assert [span.text for span in matcher(doc, as_spans=True)] == ["三本書"]

    trees = DependencyMatcher(nlp.vocab)
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"ORTH": "買"}}
    thing = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "thing", "RIGHT_ATTRS": {"DEP": "obj"}}
    trees.add("bought", [[verb, thing]])
    assert "書" in [doc[tokens[1]].text for _, tokens in trees(doc)]

    assert "nsubj" in displacy.render(doc, style="dep")
    assert "LOC" in displacy.render(doc, style="ent")


def test_docs_survive_docbin_and_pickle(nlp):
    doc = nlp(TEXT)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (restored,) = DocBin().from_bytes(data).get_docs(nlp.vocab)
    for copy in restored, pickle.loads(pickle.dumps(doc)):
        assert copy.to_json() == doc.to_json()
        assert [c.text for c in copy.noun_chunks] == [c.text for c in doc.noun_chunks]


def test_the_pipeline_survives_pickle_bytes_and_disk(nlp, tmp_path):
    expected = nlp(TEXT).to_json()
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in pickle.loads(pickle.dumps(nlp)), from_bytes, zh_pipeline.load(tmp_path):
        assert copy(TEXT).to_json() == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(nlp, method):
    output = run_python(
        f"import json, multiprocessing, zh_pipeline; multiprocessing.set_start_method({method!r})\n"
        "nlp = zh_pipeline.load(); nlp('先用一次')\n"
        f"pairs = nlp.pipe(zip({TEXTS!r}, range(9)), as_tuples=True, n_process=2, batch_size=1)\n"
        "print(json.dumps([[doc.to_json(), i] for doc, i in pairs]))"
    )
    assert json.loads(output.stdout) == [[nlp(t).to_json(), i] for i, t in enumerate(TEXTS)]


def test_bare_components_bring_the_bundled_weights(nlp):
    blank = spacy.blank("zh")
    blank.add_pipe("zh_segmenter")
    blank.add_pipe("zh_parser")
    blank.initialize()
    assert blank(TEXT).to_json() == nlp(TEXT).to_json()


def test_components_can_be_sourced(nlp):
    other, source = spacy.blank("zh"), zh_pipeline.load()
    for name in ("zh_segmenter", "zh_parser"):
        other.add_pipe(name, source=source)
    assert other(TEXT).to_json() == nlp(TEXT).to_json()
    assert "三本書" in [chunk.text for chunk in other(TEXT).noun_chunks]


def test_given_words_and_sentences_are_kept(nlp):
    words = ["我", "們", "買了書", "。", "好", "。"]
    doc = nlp(Doc(nlp.vocab, words, [False] * 6))
    assert [[t.text for t in s] for s in doc.sents] == [words[:4], words[4:]]

    doc = nlp(Doc(nlp.vocab, words, [False] * 6, sent_starts=[True] + [False] * 5))
    assert [[t.text for t in s] for s in doc.sents] == [words]
    assert [t.text for t in nlp(Doc(nlp.vocab, list("我們"), [False] * 2))] == ["我", "們"]


def test_the_parser_alone_parses_given_words(nlp):
    alone = spacy.blank("zh")
    alone.add_pipe("zh_parser")
    expected = nlp("他們買了三本書。我不是學生。")
    doc = alone(Doc(alone.vocab, [t.text for t in expected], [False] * len(expected)))
    assert doc.to_json() == expected.to_json()


def test_user_data_and_context_are_carried_over(nlp):
    raw = nlp.make_doc(TEXT)
    raw.user_data["source"] = "news"
    ((doc, context),) = nlp.pipe([(raw, 7)], as_tuples=True)
    assert (doc.user_data["source"], context) == ("news", 7)
    assert TEXT not in doc.user_data.values()


def test_components_in_between_are_respected():
    nlp = zh_pipeline.load()
    ruler = nlp.add_pipe("entity_ruler", before="zh_parser")
    ruler.add_patterns([{"label": "THING", "pattern": [{"ORTH": "本"}, {"ORTH": "書"}]}])
    nlp.add_pipe("merge_entities", before="zh_parser")
    doc = nlp(TEXT)
    assert [(e.text, e.label_, len(e)) for e in doc.ents] == [
        ("日本", "LOC", 1),
        ("本書", "THING", 1),
    ]


def test_a_memory_zone_frees_the_words_and_keeps_the_labels(nlp):
    fresh = zh_pipeline.load()
    with fresh.memory_zone():
        fresh(TEXT)
    assert "學生" not in fresh.vocab.strings
    assert fresh(TEXT).to_json() == nlp(TEXT).to_json()


def test_a_newer_format_is_refused(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    cfg = tmp_path / "zh_parser" / "cfg"
    cfg.write_text(json.dumps(json.loads(cfg.read_bytes()) | {"format": 2}))
    with pytest.raises(InputError, match="newer zh-pipeline"):
        zh_pipeline.load(tmp_path)


def test_parsing_needs_no_torch():
    code = "import sys; sys.modules['torch'] = None; import zh_pipeline"
    assert run_python(f"{code}; print(len(zh_pipeline.load()('我們')))").stdout == "1\n"


def test_entry_points_resolve_without_the_slow_libraries():
    points = [p for p in distribution("zh-pipeline").entry_points if p.group != "console_scripts"]
    assert all(callable(point.load()) for point in points)
    output = run_python("import sys, spacy; spacy.blank('en'); print(*sys.modules)").stdout.split()
    assert "zh_pipeline.syntax.factory" in output and "zh_pipeline.syntax.parser" not in output
    assert not {"numba", "onnxruntime", "opencc", "transformers", "gensim"} & set(output)


def test_the_segmenter_can_end_sentences_at_commas():
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_segmenter", config={"unit": "clause"})
    doc = nlp("營收達1,250元，大家都很高興。")
    assert [clause.text for clause in doc.sents] == ["營收達1,250元，", "大家都很高興。"]


@pytest.mark.parametrize("name", ["zh_aligner", "zh_phrase_aligner", "zh_salience"])
def test_the_bundled_pipeline_has_the_default_settings(nlp, name):
    blank = spacy.blank("zh")
    blank.add_pipe(name)
    assert nlp.get_pipe_config(name) == blank.get_pipe_config(name)
