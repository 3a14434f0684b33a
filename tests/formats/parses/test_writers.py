import json
import random
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab
from udtools.validator import Validator

from zh_pipeline.formats.parses.sentences import Document, sentences_of
from zh_pipeline.formats.parses.writers import WRITERS
from zh_pipeline.syntax.transition.n_best import Tree, store_trees


def wrapped_doc():
    return Doc(
        Vocab(),
        words=["\u3000", "他們", "\n", "去", "高\n雄", "。", "\n\n", "<b>", "&"],
        spaces=[False] * 7 + [True, False],
        lemmas=["\u3000", "他", "\n", "去", "高\n雄", "。", "\n\n", "<b>", "&"],
        pos=["SPACE", "PRON", "SPACE", "VERB", "PROPN", "PUNCT", "SPACE", "X", "SYM"],
        tags=["_SP", "PRP", "_SP", "VV", "NNP", ".", "_SP", "FW", "SYM"],
        morphs=["", "Number=Plur", *[""] * 7],
        heads=[1, 3, 1, 3, 3, 3, 5, 7, 7],
        deps=["dep", "nsubj", "dep", "ROOT", "obj", "punct", "dep", "ROOT", "punct"],
        ents=["O", "O", "O", "O", "B-LOC", "O", "O", "O", "O"],
    )


def written(name, *docs, title=""):
    return "".join(WRITERS[name](Document("d", sentences_of(doc), title) for doc in docs))


def test_conllu():
    assert written("conllu", wrapped_doc()).replace("\t", " ").split("\n") == [
        "# newdoc id = d",
        "# sent_id = 1",
        "# text = 他們去高雄。",
        r"1 他們 他 PRON PRP Number=Plur 2 nsubj _ NE=O|SpaceAfter=No|SpacesBefore=\u3000",
        "2 去 去 VERB VV _ 0 root _ NE=O|SpaceAfter=No",
        "3 高雄 高雄 PROPN NNP _ 2 obj _ NE=B-LOC|SpaceAfter=No",
        r"4 。 。 PUNCT . _ 2 punct _ NE=O|SpacesAfter=\n\n",
        "",
        "# sent_id = 2",
        "# text = <b> &",
        "1 <b> <b> X FW _ 0 root _ NE=O",
        "2 & & SYM SYM _ 1 punct _ NE=O|SpaceAfter=No",
        "",
        "",
    ]


def test_given_sentence_ids_are_kept_unless_taken():
    sentences = [sentences_of(wrapped_doc())[0] for _ in range(5)]
    for sentence, name in zip(sentences, [None, "1", "2", "2", None], strict=True):
        sentence.comments = [f"# sent_id = {name}"] if name else []
    text = "".join(WRITERS["conllu"]([Document("d", sentences)]))
    assert re.findall("sent_id = (.*)", text) == ["1", "1-2", "2", "2-2", "3"]


def test_table():
    assert written("table", wrapped_doc()).split("\n")[:6] == [
        "他們去高雄。",
        "ID  WORD  UPOS   XPOS  RELATION  HEAD      ENTITY",
        " 1  他們  PRON   PRP   nsubj        2  去",
        " 2  去    VERB   VV    root         0",
        " 3  高雄  PROPN  NNP   obj          2  去  B-LOC",
        " 4  。    PUNCT  .     punct        2  去",
    ]


def test_jsonl():
    (line,) = written("jsonl", wrapped_doc()).splitlines()
    first, _ = json.loads(line)["sentences"]
    assert [token["head"] for token in first["tokens"]] == [1, None, 1, 1]
    assert first["entities"] == [{"text": "高\n雄", "start": 5, "end": 8, "label": "LOC"}]


def test_svg_is_one_image_of_every_sentence():
    image = ElementTree.fromstring(written("svg", wrapped_doc(), wrapped_doc()))
    words = [node.text for node in image.iterfind(".//*[@class='word']")]
    assert words == ["他們", "去", "高雄", "。", "<b>", "&"] * 2


def test_html_shows_markup_as_text():
    page = written("html", wrapped_doc(), title="<i>")
    assert "<figcaption>&lt;b&gt; &amp;</figcaption>" in page
    assert "<b>" not in page
    assert "<i>" not in page


@pytest.fixture(scope="module")
def conllu_errors(tmp_path_factory):
    validator = Validator(lang="ud", level=2, output=None)
    path = tmp_path_factory.mktemp("validator") / "out.conllu"

    def count(text):
        path.write_text(text, "utf-8")
        return 0 if validator.validate_files([str(path)]).passed() else 1

    assert count("1\tbroken\n\n")
    return count


def n_best_doc():
    doc = wrapped_doc()
    best = Tree(-0.25, [t.head.i for t in doc[:7]], [t.dep_ for t in doc[:7]])
    second = Tree(-2.0, [1, 3, 1, 3, 3, 4, 5], [*best.deps[:4], "obl", "punct", "dep"])
    store_trees(doc, [0, 7], [[best, second], [Tree(-1e-9, [0, 0], ["ROOT", "punct"])]])
    return doc


def test_n_best_trees_are_sentences_of_valid_conllu(conllu_errors):
    text = written("conllu", n_best_doc(), n_best_doc())
    assert conllu_errors(text) == 0
    assert re.findall("sent_id = (.*)", text) == ["1", "1-tree2", "2", "3", "3-tree2", "4"]
    assert re.findall("tree_score = (.*)", text)[:3] == ["-0.2500", "-2.0000", "0.0000"]
    assert re.findall(r"^[34]\t(?:\S+\t){5}(\d\t\w+)", text, re.M)[:4] == [
        *("2\tobj", "2\tpunct", "2\tobl", "3\tpunct")
    ]


def test_an_earlier_runs_rank_and_score_are_not_kept():
    sentence = sentences_of(wrapped_doc())[0]
    sentence.comments = ["# tree_rank = 2", "# tree_score = -1.0", "# note = mine"]
    text = "".join(WRITERS["conllu"]([Document("d", [sentence])]))
    assert "tree_" not in text
    assert "# note = mine" in text


def test_n_best_trees_in_jsonl():
    first, _ = json.loads(written("jsonl", n_best_doc()))["sentences"]
    assert first["trees"] == [
        {"score": -0.25, "heads": [1, None, 1, 1], "deprels": ["nsubj", "root", "obj", "punct"]},
        {"score": -2.0, "heads": [1, None, 1, 2], "deprels": ["nsubj", "root", "obl", "punct"]},
    ]
    assert "trees" not in written("jsonl", wrapped_doc())


@pytest.mark.parametrize("name", ["table", "svg", "html"])
def test_n_best_trees_are_shown_with_their_scores(name):
    text = written(name, n_best_doc())
    captions = re.findall(r"tree (\d of \d), log probability ([-.\d]+)", text)
    assert captions == [("1 of 2", "-0.250"), ("2 of 2", "-2.000"), ("1 of 1", "0.000")]
    assert text.index("obj") < text.index("2 of 2") < text.index("obl")
    assert "probability" not in written(name, wrapped_doc())


def test_a_sinica_tree_is_drawn_with_ckip_tags():
    doc = Doc(
        Vocab(),
        words=["貓", "睡", "，"],
        pos=["NOUN", "VERB", "PUNCT"],
        tags=["Nab", "VA4", "COMMACATEGORY"],
        heads=[1, 1, 1],
        deps=["agent", "ROOT", "punct"],
    )
    sinica, ud = (
        set(ElementTree.fromstring(written("svg", d)).itertext()) for d in (doc, wrapped_doc())
    )
    assert {"Nab", "VA4", "COMMA", "agent"} <= sinica
    assert {"PRON", "PROPN"} <= ud


WORDS = st.text(st.sampled_from('中e\u0301\u1100\u1161\uf900\ufffd_#|"\\<\x00\x1b😀'), min_size=1)
WHITESPACE = st.text(st.sampled_from(" \n\r\t\u2000\u2028\u3000\x1c\x85"), min_size=1, max_size=3)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(words=st.lists(WORDS | WHITESPACE, max_size=8), seed=st.integers())
def test_any_tree_gives_valid_files(conllu_errors, words, seed):
    rng = random.Random(seed)
    order = rng.sample(range(len(words)), len(words))
    heads = {token: rng.choice(order[: place or 1]) for place, token in enumerate(order)}
    doc = Doc(
        Vocab(),
        words=words,
        spaces=[rng.random() < 0.3 for _ in words],
        heads=[heads[i] for i in range(len(words))],
        deps=["dep"] * len(words),
    )

    assert conllu_errors(written("conllu", doc, doc)) == 0
    assert ElementTree.fromstring(written("svg", doc)).tag.endswith("svg")
    (line,) = written("jsonl", doc).splitlines()
    tokens = [token for row in json.loads(line)["sentences"] for token in row["tokens"]]
    assert [doc.text[t["start"] : t["end"]] for t in tokens] == [w for w in words if w.strip()]
