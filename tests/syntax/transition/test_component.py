"""Both architectures overfit, save, reload and export; n-best trees reach the user."""

import json
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from thinc.api import Adam, fix_random_seed

from zh_pipeline.errors import InputError
from zh_pipeline.formats.conllu import read_conllu
from zh_pipeline.syntax.transition.search_settings import FACTORY, Search, set_search
from zh_pipeline.syntax.transition.torch_stack_gru import ShortGru
from zh_pipeline.syntax.transition.treebank import without_tree
from zh_pipeline.training.transition.assemble import assemble
from zh_pipeline.training.transition.table import table

SAMPLE = Path(__file__).parents[3] / "corpus/sample/syntax/questions-train.conllu"
TINY = {"word_width": 8, "character_width": 12, "width": 32}
MODELS = {
    "mlp": {"@architectures": "zh_pipeline.TransitionMlp.v1", **TINY},
    "stack-gru": {"@architectures": "zh_pipeline.StackGru.v1", **TINY},
    "bilstm": {
        "@architectures": "zh_pipeline.StackGru.v1",
        **TINY,
        "context_depth": 1,
        "joint_width": 32,
    },
}


def gold_docs(vocab):
    crossing = Doc(
        vocab,
        words=["書", "我", "想", "買", "。"],
        spaces=[False] * 5,
        pos=["NOUN", "PRON", "VERB", "VERB", "PUNCT"],
        tags=["NN", "PRP", "VV", "VV", "."],
        heads=[3, 2, 2, 2, 2],
        deps=["obj", "nsubj", "ROOT", "xcomp", "punct"],
    )
    return [crossing, *islice(read_conllu(SAMPLE, vocab), 6)]


def arcs(docs):
    return [[(token.head.i, token.dep_) for token in doc] for doc in docs]


def reparsed(nlp):
    return list(nlp.get_pipe(FACTORY).pipe(map(without_tree, gold_docs(nlp.vocab))))


def untrained(model=MODELS["mlp"]):
    fix_random_seed(0)
    nlp = spacy.blank("zh")
    nlp.add_pipe(FACTORY, config={"model": model})
    return nlp, [Example(without_tree(doc), doc) for doc in gold_docs(nlp.vocab)]


@pytest.fixture(scope="module", params=MODELS)
def trained(request, tmp_path_factory):
    """A folder with an overfitted parser, its data, and its export behind the bundled tagger."""
    nlp, examples = untrained(MODELS[request.param])
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.003)
    for _ in range(25):
        if np.mean([nlp.update(examples, sgd=optimizer)[FACTORY] for _ in range(20)]) < 0.04:
            break
    folder = tmp_path_factory.mktemp("transition")
    nlp.to_disk(folder / "torch")
    DocBin(docs=gold_docs(nlp.vocab)).to_disk(folder / "gold.spacy")
    assemble(folder / "torch", folder / "gold.spacy", folder / "onnx", None, True, is_sinica=True)
    return folder


@pytest.fixture(scope="module")
def exported(trained):
    return spacy.load(trained / "onnx")


def test_it_overfits_even_a_crossing_arc_and_survives_saving(trained):
    nlp = spacy.load(trained / "torch")
    expected = arcs(gold_docs(nlp.vocab))
    assert arcs(reparsed(nlp)) == expected
    assert "obj||xcomp" not in nlp.get_pipe(FACTORY).labels

    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    set_search(copy, beam=5)
    assert arcs(reparsed(copy)) == expected


def test_a_parser_on_standby_runs_once_asked_and_carries_its_licence(trained):
    nlp = spacy.load(trained / "onnx")
    assert nlp.disabled == [FACTORY]
    set_search(nlp, beam=2)
    assert nlp.pipe_names[:3] == ["zh_segmenter", "zh_parser", FACTORY]
    assert nlp.meta["license"] == "CC BY-NC-SA 2.5"
    assert "non-commercial" in (trained / "onnx" / "LICENSE").read_text()


def test_the_export_parses_alike(exported):
    set_search(exported, beam=1)
    assert not exported.get_pipe(FACTORY).is_trainable
    assert arcs(reparsed(exported)) == arcs(gold_docs(exported.vocab))


def test_with_no_tagger_evaluation_uses_gold_words_and_tags(trained):
    nlp = spacy.load(trained / "torch")
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in gold_docs(nlp.vocab)]
    with pytest.warns(UserWarning, match="no tags"):
        assert nlp.evaluate(examples)["las_f"] == 1


def test_n_best_trees_are_distinct_ranked_and_plain_data(exported):
    set_search(exported, n_best=4)
    texts = ["\n你明天 要不要\t來？\n\n好", "", " \n", "台積電今天宣布在高雄興建新廠。"]
    docs = list(exported.pipe(texts))
    assert [doc.text for doc in docs] == texts
    assert [[len(s._.trees) for s in doc.sents] for doc in docs] == [[4, 1], [], [0], [4]]
    assert json.dumps([doc.user_data for doc in docs])

    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    first, *_, last = DocBin().from_bytes(stored).get_docs(exported.vocab)
    for sentence in (*first.sents, *last.sents):
        trees = sentence._.trees
        assert trees[0].heads == [token.head.i - sentence.start for token in sentence]
        assert trees[0].deps == [token.dep_ for token in sentence]
        assert len({str(tree[1:]) for tree in trees}) == len(trees)
        assert trees == sorted(trees, key=lambda tree: -tree.score)
        assert np.exp([tree.score for tree in trees]).sum() <= 1 + 1e-6
    assert last[1:]._.trees == last[:-1]._.trees == []
    assert next(exported(texts[-1]).sents)._.trees == next(docs[-1].sents)._.trees  # in any batch

    set_search(exported, beam=2)
    assert next(exported(docs[-1]).sents)._.trees == []


def test_the_tree_that_a_doc_has_guides_the_search(exported, nlp):
    graph = list(
        nlp.pipe(["他說 這件事\n很難辦。好。", "台積電今天宣布在高雄興建新廠，預計明年完工。"])
    )
    parser = exported.get_pipe(FACTORY)

    def agreement(guidance):
        before, parser.search = parser.search, Search(guidance=guidance)
        docs = list(parser.pipe(doc.copy() for doc in graph))
        parser.search = before
        ours, given = ([token.head.i for doc in batch for token in doc] for batch in (docs, graph))
        return np.equal(ours, given).mean()

    assert agreement(1000) > 0.85 > agreement(0)  # restoring a crossing arc may move a head


def test_the_table_has_a_row_for_each_search(trained, capsys):
    table(trained / "gold.spacy", [f"Mine={trained / 'torch'}"])
    rows = [line.rsplit(maxsplit=4) for line in capsys.readouterr().out.splitlines()[2:6]]
    assert [row[:3] for row in rows[:2]] == [[n, "100.0", "100.0"] for n in ("Mine", "Mine + beam")]
    assert [row[0] for row in rows[2:]] == [
        "Mine + beam, guided",
        "Graph parser, with its own tags",
    ]


def test_the_papers_stack_gru_with_no_joint_layer_learns():
    nlp, examples = untrained(MODELS["stack-gru"] | {"joint_width": 0})
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    losses = [nlp.update(examples, sgd=optimizer)[FACTORY] for _ in range(40)]
    assert losses[-1] < losses[0] / 2


def test_the_short_gru_is_a_gru():
    ours, reference = ShortGru(5, 2), torch.nn.GRU(5, 5, 2)
    for name, weights in reference.state_dict().items():
        kind, source, layer = name.split("_")
        layers = ours.inputs if source == "ih" else ours.states
        weights.copy_(layers[int(layer[1])].state_dict()[kind])
    items, steps = torch.randn(6, 5), torch.tensor([[0, 3], [1, 3], [2, 5]])
    assert torch.allclose(ours(items, list(steps)), reference(items[steps])[0][-1], atol=1e-6)


def test_sentences_without_a_whole_tree_are_counted():
    nlp, examples = untrained()
    bare = Doc(nlp.vocab, words=["你", "好"], pos=["PRON", "ADJ"])
    with pytest.warns(UserWarning, match="1 sentences have no whole tree"):
        nlp.initialize(lambda: [*examples, Example(bare, bare)])
    assert nlp.update([Example(bare, bare)]) == {FACTORY: 0}
    with pytest.raises(InputError, match="whole trees"):
        nlp.initialize(lambda: [Example(bare, bare)])


def test_pretrained_vectors_reach_words_that_training_never_saw():
    nlp, examples = untrained()
    for word, vector in {"鯨魚": [1, 0, 2], "海豚": [1, 0, 2], "汽車": [0, 3, 0]}.items():
        nlp.vocab.set_vector(word, np.array(vector, np.float32))
    parser = nlp.get_pipe(FACTORY)
    parser.initialize(lambda: examples)
    rows = parser.lexicon([Doc(nlp.vocab, words=["鲸鱼", "海豚", "汽車"])], np.arange(3))
    whale, dolphin, car = parser.model.get_ref("words").predict((rows, np.array([3])))[0][2:, :3]
    assert whale == pytest.approx(dolphin, abs=0.02)
    assert whale != pytest.approx(car, abs=0.2)


def test_without_weights_it_says_what_to_build(nlp):
    with pytest.raises(InputError, match="spacy project run transition"):
        untrained()[0]("你好")
    with pytest.raises(InputError, match="spacy project run transition"):
        set_search(nlp, beam=10)
