import pytest
import spacy
from spacy.tokens import Doc

from zh_pipeline.syntax.noun_chunks import noun_chunks


def chunks(tree, start=0):
    words, pos, heads, deps = zip(*(token.split("/") for token in tree.split()), strict=True)
    tags = ["SFN" if word == "館" else "" for word in words]
    doc = Doc(
        spacy.blank("zh").vocab,
        list(words),
        [False] * len(words),
        pos=list(pos),
        tags=tags,
        heads=list(map(int, heads)),
        deps=list(deps),
    )
    return [doc[first:after].text for first, after, _ in noun_chunks(doc[start:])]


BOOKS = "他/PRON/1/nsubj 買/VERB/1/ROOT 三/NUM/5/nummod 本/NOUN/2/clf 新/ADJ/5/amod 書/NOUN/1/obj"


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (BOOKS, ["他", "三本新書"]),
        (
            "在/ADP/2/case 博物/NOUN/2/compound 館/PART/4/obl 裡/NOUN/2/acl 等/VERB/4/ROOT",
            ["博物館"],
        ),
        (
            "我/PRON/2/nmod 的/PART/0/case 貓/NOUN/2/ROOT 和/CCONJ/4/cc 狗/NOUN/2/conj",
            ["我的貓", "狗"],
        ),
        ("看/VERB/3/acl:relcl 書/NOUN/0/obj 的/SCONJ/0/mark:rel 人/NOUN/3/ROOT", ["書", "人"]),
        ("諸葛/PROPN/2/nsubj 亮/PROPN/0/flat:name 來/VERB/2/ROOT", ["諸葛亮"]),
    ],
)
def test_chunks(tree, expected):
    assert chunks(tree) == expected


def test_a_span_gives_only_what_is_inside_it():
    assert chunks(BOOKS, start=4) == ["新書"]
