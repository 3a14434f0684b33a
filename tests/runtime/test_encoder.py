import json

import numpy as np
import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.encoder import Encoder

transformers = pytest.importorskip("transformers")


@pytest.fixture
def folder(tmp_path):
    """A tiny BERT with random weights."""
    pieces = "[PAD] [UNK] [CLS] [SEP] [MASK] 貓 狗 cat ##s dog".split()
    transformers.BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(
        tmp_path
    )
    sizes = {
        "hidden_size": 8,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 8,
    }
    config = transformers.BertConfig(vocab_size=len(pieces), max_position_embeddings=16, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path)
    return tmp_path


def test_sentence_vectors_do_not_depend_on_the_batch(folder):
    encoder, texts = Encoder(str(folder), "float32"), ["貓", "cats dog " * 30, "dog"]
    vectors = encoder.sentences(texts)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors, [encoder.sentences([t])[0] for t in texts], atol=1e-5)
    assert encoder.sentences([]).shape == (0, 8)


def test_the_models_own_pooling_is_used(folder):
    by_mean = Encoder(str(folder)).sentences(["cats"])
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))
    assert not np.allclose(Encoder(str(folder)).sentences(["cats"]), by_mean, atol=0.01)


def test_pieces_know_their_tokens_and_leave_the_model_whole(folder):
    encoder = Encoder(str(folder))
    before = encoder.sentences(["cats"])
    pieces = encoder.word_pieces([["cats", "dog"], ["貓狗"], []])
    assert [owners.tolist() for _, owners in pieces] == [[0, 0, 1], [0, 0], []]
    assert pieces[0][0].shape == (3, 8)
    np.testing.assert_array_equal(encoder.sentences(["cats"]), before)


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot load the encoder"):
        Encoder(str(tmp_path))
