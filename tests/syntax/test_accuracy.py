"""The bundled model keeps its accuracy on the dev sets, in both scripts."""

import pytest
from spacy.training import Example

from zh_pipeline.formats.conllu import read_conllu


@pytest.mark.parametrize("treebank", ["GSD/zh_gsd", "GSDSimp/zh_gsdsimp"])
def test_dev_scores(nlp, corpora, treebank):
    docs = read_conllu(corpora / f"treebanks/UD_Chinese-{treebank}-ud-dev.conllu", nlp.vocab)
    scores = nlp.evaluate([Example(nlp.make_doc(doc.text), doc) for doc in docs])
    assert scores["words_f"] > 0.972
    assert scores["upos_f"] > 0.937
    assert scores["las_f"] > 0.795
