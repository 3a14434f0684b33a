"""The Sinica converter, on trees written for these tests."""

import random
import zipfile
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from zh_pipeline import BUNDLED_PIPELINE
from zh_pipeline.errors import InputError
from zh_pipeline.formats.conllu import read_conllu
from zh_pipeline.formats.sinica import read_sinica
from zh_pipeline.syntax.transition.projective import is_projective
from zh_pipeline.training.syntax.convert import convert
from zh_pipeline.training.transition.arc_scores import arc_scores
from zh_pipeline.training.transition.fetch import fetch_sinica
from zh_pipeline.training.transition.fresh_labels import forget_labels
from zh_pipeline.training.transition.head_rules import dependencies
from zh_pipeline.training.transition.sinica import convert_sinica, with_quotes

CLAUSE = (
    "#1:1.[7] S(agent:NP(possessor:N‧的(head:Nhaa:她|Head:DE:的)|Head:Nab:貓)|Head:VC31:啃"
    "|theme:NP(DUMMY1:Nab:紙箱|Head:Caa:和|DUMMY2:Nab:拖鞋))#，(COMMACATEGORY)"
)


@pytest.fixture
def read(tmp_path):
    def read(*lines, encoding="utf-8"):
        path, errors = tmp_path / "parsed", []
        path.write_bytes("\r\n".join(lines).encode(encoding))
        return list(map(dependencies, read_sinica(path, errors.append))), list(map(str, errors))

    return read


def shown(words):
    return " ".join(f"{w.form}/{w.tag}/{w.relation}/{w.head.form if w.head else ''}" for w in words)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
def test_heads_tags_and_roles(read, encoding):
    (words,), errors = read(CLAUSE, encoding=encoding)
    assert shown(words) == (
        "她/Nhaa/head/的 的/DE/possessor/貓 貓/Nab/agent/啃 啃/VC31/root/ 紙箱/Nab/DUMMY1/和 "
        "和/Caa/theme/啃 拖鞋/Nab/DUMMY2/和 ，/COMMACATEGORY/punct/啃"
    )
    assert " ".join(word.upos for word in words) == "PRON PART NOUN VERB NOUN CCONJ NOUN PUNCT"
    assert not errors


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("NP(Head:Nab:鍋|Head:Nab:碗)#", "鍋/Nab/Head/碗 碗/Nab/root/"),
        (
            "PP(Head:P31[+part]:就|DUMMY:Nab:貓|Head:P31[+part}:而言)#",
            "就/P31/root/ 貓/Nab/DUMMY/就 而言/P31/Head/就",
        ),
        ("NP(head:Nab:貓|property:VH11:胖)", "貓/Nab/root/ 胖/VH11/property/貓"),
        ("NP(property:VH11:胖|property:Nab:貓)#", "胖/VH11/property/貓 貓/Nab/root/"),
        ("S(topic[+theme]:NP(Head:Head:Nab:貓)|Head:VA4:睡)#", "貓/Nab/topic/睡 睡/VA4/root/"),
        (
            "NP(Head:Nd:12:30)#\u3000。(PERIODCATEGORY)",
            "12:30/Nd/root/ 。/PERIODCATEGORY/punct/12:30",
        ),
    ],
)
def test_irregular_trees(read, tree, expected):
    assert shown(read(f"#2:2.[0] {tree}")[0][0]) == expected


@pytest.mark.parametrize(
    "line",
    [
        "#3 S(agent:NP(Head:Nab:貓)#",
        "#3 S(Head:Nab:貓))#",
        "#3 S(Head:貓)#",
        "#3 S(Head:Nab:)#",
        "#3 S()#",
        "#3 S(Head:Nab:貓||Head:Nab:狗)#",
        "#3 S((Head:Nab:貓))#",
        "#3 (Head:Nab:貓)#",
        "#3 NP(Head:Nab:貓)NP(Head:Nab:狗)#",
        "#3 NP(Head:Nab:貓)#。",
        "#3 NP(Head:Nab:貓\t狗)#",
        "#3 NP(the me:Nab:貓|Head:Nab:狗)#",
        "#3 " + "Head:NP(" * 5000 + "Head:Nab:貓" + ")" * 5000,
        "貓在睡覺",
    ],
    ids=lambda line: line[:30],
)
def test_a_malformed_tree_is_reported_with_its_line(read, line):
    trees, (error,) = read(CLAUSE, "", line, CLAUSE)
    assert len(trees) == 2
    assert "parsed:3: " in error


def test_splits_go_by_line_and_faults_are_counted(tmp_path, capsys):
    lines = [CLAUSE] * 1100
    lines[4] = lines[950] = "#5 S("
    (tmp_path / "parsed").write_text("\n".join(lines), "utf-8")
    convert_sinica(tmp_path / "parsed", tmp_path)
    out, err = capsys.readouterr()
    assert "2 malformed trees left out" in out
    assert all(part in err for part in ("parsed:5: ", "parsed:951: ", "non-commercial"))
    splits = [
        list(read_conllu(tmp_path / f"{s}.conllu", Vocab())) for s in ("train", "dev", "test")
    ]
    assert list(map(len, splits)) == [899, 100, 99]
    assert splits[2][0].text == "她的貓啃紙箱和拖鞋，"
    varied = {doc.text for doc in read_conllu(tmp_path / "varied.conllu", Vocab())}
    assert {"她的貓啃紙箱和拖鞋", "「她的貓啃紙箱和拖鞋，"} <= varied
    assert "# sent_id = 901\n" in (tmp_path / "test.conllu").read_text("utf-8")

    (tmp_path / "parsed").write_text("#5 S(")
    with pytest.raises(InputError, match="no Sinica trees; 1 malformed tree left"):
        convert_sinica(tmp_path / "parsed", tmp_path)


def test_fetching_unpacks_the_sample_but_never_in_place_of_other_trees(tmp_path, monkeypatch):
    monkeypatch.delenv("ZH_PIPELINE_CORPORA", raising=False)
    zipped, output = tmp_path / "sample.zip", tmp_path / "sinica_treebank" / "parsed"
    with pytest.raises(InputError, match="cannot fetch"):
        fetch_sinica(output, zipped.as_uri())
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("sinica_treebank/parsed", CLAUSE)
    fetch_sinica(output, zipped.as_uri())
    assert output.read_text("utf-8") == CLAUSE
    with pytest.raises(InputError, match="no such file"):
        fetch_sinica(tmp_path / "mistyped", zipped.as_uri())


def test_quotes_leave_the_tree_as_it_was(read):
    (clause,), _ = read(CLAUSE)
    for seed in range(50):
        words = with_quotes(clause, random.Random(seed))
        assert len(words) > len(clause)
        assert shown(w for w in words if w.tag != "PARENTHESISCATEGORY") == shown(clause)
        assert is_projective([words.index(word.head or word) for word in words])


def test_the_whole_sample_converts(corpora):
    errors = []
    trees = list(read_sinica(corpora / "treebanks/sinica_treebank/parsed", errors.append))
    words = [word for tree in trees for word in dependencies(tree) if word.relation != "punct"]
    assert (len(trees), len(words), errors) == (10_000, 91_634, [])
    assert all(word.relation.isalnum() and word.tag.replace("_", "").isalnum() for word in words)


def test_conllu_conversion_reports_and_counts_malformed_trees(tmp_path, capsys):
    def sentence(*heads, upos="NOUN"):
        rows = (f"{i}\t貓\t_\t{upos}\t_\t_\t{h}\tdep\t_\t_\n" for i, h in enumerate(heads, 1))
        return "".join(rows) + "\n"

    path = tmp_path / "trees.conllu"
    path.write_text(sentence(0) + sentence(2, 1) + sentence(0, upos="Na") + sentence(2, 0), "utf-8")
    convert(tmp_path / "out.spacy", [path])
    out, err = capsys.readouterr()
    assert "2 sentences, 3 words; 2 malformed trees left out" in out
    assert [line.split("trees.conllu:")[1][:2] for line in err.splitlines()] == ["3:", "6:"]


def test_the_papers_f1_example_and_the_final_mark():
    def chain(words, last="dep"):
        deps = ["ROOT", *["dep"] * (len(words) - 2), last]
        heads = [max(0, i - 1) for i in range(len(words))]
        return Doc(Vocab(), words, [False] * len(words), heads=heads, deps=deps)

    cut, gold = chain(list("一二三四五六七八")), chain([*"一二三四", "五六七八"])
    assert arc_scores([cut], [gold], by_sentence=True) == pytest.approx([0.615] * 2, abs=1e-3)
    assert arc_scores([cut, gold], [gold, gold], True)[0] == pytest.approx((8 / 13 + 1) / 2)
    assert arc_scores([cut, gold], [gold, gold], False)[0] == pytest.approx(18 / 23)

    parsed, gold = chain(list("你好。")), chain(list("你好。"), "punct")
    assert arc_scores([parsed], [gold], False) == pytest.approx((1, 2 / 3))
    assert arc_scores([parsed], [gold], False, final_mark=False) == (1, 1)


def test_another_scheme_starts_from_the_bundled_weights_with_its_own_labels(tmp_path):
    forget_labels(tmp_path, BUNDLED_PIPELINE)
    paths = {"paths.start_from": str(tmp_path), "paths.labelled": None, "paths.word_lists": None}
    config = Path(__file__).parents[3] / "configs" / "student.cfg"
    nlp = spacy.util.load_model_from_config(
        spacy.util.load_config(config, paths, True), auto_fill=True
    )
    gold = Doc(nlp.vocab, ["貓", "睡"], tags=["Nab", "VA4"], heads=[1, 1], deps=["agent", "ROOT"])
    nlp.initialize(lambda: [Example(gold, gold)])
    doc = nlp("我們今天宣布消息")
    assert [token.text for token in doc] == ["我們", "今天", "宣布", "消息"]
    assert {token.tag_ for token in doc} <= {"Nab", "VA4"}
    assert {token.dep_ for token in doc} == {"agent", "ROOT"}
