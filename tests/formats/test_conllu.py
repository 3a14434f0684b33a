import pytest
from spacy.vocab import Vocab

from zh_pipeline.errors import InputError
from zh_pipeline.formats.conllu import read_conllu

SENTENCE = """\
# sent_id = s1
1 他們 他 PRON PRP Number=Plur 2 nsubj _ SpaceAfter=No|NE=O
2 去 去 VERB VV _ 0 root _ NE=O
3 New New PROPN FW _ 2 obj _ NE=B-LOC
4 York York PROPN FW _ 3 flat _ NE=I-LOC
"""


@pytest.fixture
def read(tmp_path):
    def read_text(text):
        lines = [line if line[:1] == "#" else line.replace(" ", "\t") for line in text.split("\n")]
        (tmp_path / "in.conllu").write_text("\n".join(lines), "utf-8")
        return list(read_conllu(tmp_path / "in.conllu", Vocab()))

    return read_text


def test_every_annotation_is_read(read):
    doc, _ = read(f"{SENTENCE}\n\n{SENTENCE}")
    assert doc.text == "他們去 New York"
    word = doc[0]
    assert (word.lemma_, word.pos_, word.tag_, str(word.morph)) == (
        "他",
        "PRON",
        "PRP",
        "Number=Plur",
    )
    assert [(t.head.i, t.dep_) for t in doc] == [(1, "nsubj"), (1, "ROOT"), (1, "obj"), (2, "flat")]
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("New York", "LOC")]


def test_underscores_are_missing_and_the_text_gives_the_spaces(read):
    (doc,) = read(
        "# text = 你好 嗎\n" + "".join(f"{i} {w}{' _' * 8}\n" for i, w in enumerate("你好嗎", 1))
    )
    assert doc.text == "你好 嗎"
    assert not any(map(doc.has_annotation, ["LEMMA", "POS", "TAG", "MORPH", "DEP", "ENT_IOB"]))
    assert len(list(doc.sents)) == 1


def test_ranges_and_empty_nodes_are_not_words(read):
    ids = [("1-2", "don't"), ("1", "do"), ("2", "n't"), ("2.1", "we"), ("3", "go")]
    (doc,) = read("".join(f"{i} {form}{' _' * 8}\n" for i, form in ids))
    assert (doc.text, len(doc)) == ("don't go", 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("VERB VV", "VERB", "3: expected 10 tab-separated columns"),
        ("2 去", "7 去", "3: expected word number 2"),
        ("2 obj", "9 obj", "4: head '9' is not in 0-4"),
        ("2 obj", "x obj", "4: head 'x'"),
        ("2 obj", "4 obj", "4: the heads form a cycle"),
        ("2 obj", "3 obj", "4: the heads form a cycle"),
        ("2 obj", "0 root", "4: the sentence has a second root"),
        ("VERB", "動詞", "3: '動詞' is not a universal part of speech"),
        ("Number=Plur", "Plur", "2: features"),
        ("B-LOC", "LOC", "4: NE must be"),
    ],
)
def test_broken_lines_are_named(read, old, new, message):
    with pytest.raises(InputError, match=f"in.conllu:{message}"):
        read(SENTENCE.replace(old, new))
