"""The vectors are a = (1, 0), b = (0, 1) and c = (−1, 0)."""

from math import e, log, sqrt

import numpy as np
import pytest
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from pytest import approx

from zh_pipeline.errors import InputError
from zh_pipeline.salience.paper import bag
from zh_pipeline.salience.paper.embedded import DLM, Cosine, EmbeddedMRW
from zh_pipeline.salience.paper.embeddings import ParagraphVectors, Vectors
from zh_pipeline.training.salience.background import paragraph_arrays, train_embedding


def test_cosine(document):
    # The document's mean lies along (2, 1).
    assert Cosine()(document("a b", "a", "unseen")) == approx([3 / sqrt(10), 2 / sqrt(5), 0])


def test_walk(document):
    # Opposite vectors have no edge, which leaves the star of the tf-idf test.
    assert EmbeddedMRW(damping=0.5)(document("a", "b", "c")) == approx([5 / 18, 8 / 18, 5 / 18])


def test_dlm_over_word_vectors(document):
    same, other = e / (e + 1), 1 / (e + 1)
    expected = [3 * log(1 / 4 + 1 / 9), 2 * log(same / 2 + 1 / 9) + log(other / 2 + 1 / 9)]
    assert DLM()(document("a b", "a")) == approx(expected)


def test_dlm_over_sentence_vectors(document):
    def embedding(document, bag):
        return Vectors(np.array([[0, 0], [log(3), 0]]), np.ones(2), np.eye(2), composed=False)

    expected = [3 * log(1 / 4 + 1 / 9), 2 * log(3 / 8 + 1 / 9) + log(1 / 8 + 1 / 9)]
    assert DLM(embedding)(document("a b", "a")) == approx(expected)


def test_dlm_does_not_depend_on_the_block_size(document, monkeypatch):
    whole = DLM()(document("a b", "c a", "b b c"))
    monkeypatch.setattr(bag, "_BLOCK", 2)
    assert DLM()(document("a b", "c a", "b b c")) == approx(whole)


@pytest.mark.parametrize("name", ["cbow", "skipgram", "pv-dbow"])
def test_a_representation_learns_two_topics(name, store, document):
    rng = np.random.default_rng(0)
    texts = [[[f"{t}{n}" for n in rng.integers(60, size=25)] for t in "xy"] for _ in range(250)]
    store.put(name, train_embedding(name, texts, width=8, epochs=12))
    sentences = [" ".join(f"{t}{n}" for n in rng.integers(60, size=25)) for t in "xxyxx"]
    for ranker in (Cosine(name), EmbeddedMRW(name), DLM(name)):
        scores = ranker(document(*sentences))
        assert scores.argmin() == 2
        assert (ranker(document(*sentences)) == scores).all()


@pytest.mark.parametrize("name", ["pv-dm", "pv-dbow"])
def test_a_saved_paragraph_model_infers_as_gensim_does(name, store, document, monkeypatch):
    rng = np.random.default_rng(0)
    texts = [[f"{t}{n}" for n in rng.integers(200, size=30)] for t in "wxyz" * 100]
    tagged = [TaggedDocument(words, [i]) for i, words in enumerate(texts)]
    model = Doc2Vec(tagged, dm=name == "pv-dm", dm_mean=1, vector_size=8, window=1, workers=1)
    store.put(name, paragraph_arrays(model))
    made = document(*map(" ".join, texts[:4]))
    ours = ParagraphVectors(name)(made, bag.Bag(made)).sentences
    monkeypatch.setattr(
        "gensim.models.doc2vec.pseudorandom_weak_vector", lambda size, **_: np.zeros(size, "f")
    )
    for vector, words in zip(ours, texts, strict=False):
        model.random = np.random.RandomState(0)
        theirs = model.infer_vector(words, epochs=20)
        assert vector == approx(theirs, abs=0.02 * float(np.abs(theirs).max()))


def test_unknown_and_unbuilt_embeddings(document):
    with pytest.raises(InputError, match="choose from cbow, skipgram"):
        Cosine("glove")(document("a"))
    with pytest.raises(InputError, match=r"pv-dm\.npz.*salience-background"):
        Cosine("pv-dm")(document("a"))
