"""What users saved keeps opening. Never rewrite an archive in stored/: add one for each new format.

Each holds a tiny pipeline trained on corpus/sample/, a DocBin, a lexicon, and what they gave then.
"""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from zh_pipeline.alignment.lexicon import read_lexicon

ARCHIVES = sorted(Path(__file__).with_name("stored").glob("*.zip"))


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda path: path.stem)
def saved(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    shutil.unpack_archive(request.param, folder)
    return folder


def expected(saved):
    return json.loads((saved / "expected.json").read_bytes())


def parse(doc):
    return [[token.text, token.pos_, token.head.i, token.dep_] for token in doc]


def annotations(doc):
    return {
        "parse": parse(doc),
        "summary": [sentence.text for sentence in doc._.summary],
        "beads": [[str(bead.zh), bead.translation] for bead in doc._.beads],
        "links": [str(link) for link in doc._.links],
        "phrases": [[pair.zh.text, pair.translation] for pair in doc._.phrase_pairs],
        "times": [[s._.start_time, s._.end_time, s._.speaker] for s in doc.sents],
        "trees": [[list(heads) for _, heads, _ in s._.trees] for s in doc.sents],
    }


def test_a_pipeline_opens_whole(saved):
    nlp = spacy.load(saved / "pipeline")
    parses = expected(saved)["parses"]
    assert {text: parse(nlp(text)) for text in parses} == parses
    assert "三倍券" in [token.text for token in nlp("我有三倍券嗎")]
    (lexicon,) = nlp.get_pipe("zh_aligner").aligner.own_lexicons.values()
    assert lexicon.other_words == ["book", "cat"]


def test_a_docbin_opens_whole(saved):
    docs = DocBin().from_disk(saved / "docs.spacy").get_docs(spacy.blank("zh").vocab)
    assert list(map(annotations, docs)) == expected(saved)["docs"]


def test_a_lexicon_opens_whole(saved):
    lexicon = read_lexicon(saved / "mine.lexicon")
    assert lexicon.translations[lexicon.zh_index["猫"], lexicon.other_index["cat"]] == 1
    assert lexicon.readings == {"书": "shu"}
