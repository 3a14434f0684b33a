import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

import zh_pipeline
from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.candidates import KINDS, NEIGHBOUR, TRUE, Candidates
from zh_pipeline.phrases.extensions import store_labelled
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.parsing import chinese_parser, parse
from zh_pipeline.phrases.scoring import score_labelled

EXAMPLES = Path(__file__).parents[2] / "examples" / "phrases"
ZH, VI = ((EXAMPLES / n).read_text("utf-8") for n in ("zh/economy.txt", "vi/kinh-te.txt"))


def blank(**config):
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_phrase_aligner", config=config)
    return nlp


def mined(nlp, zh=ZH, other=VI):
    return [
        (p.zh.text, p.translation) for p in nlp(zh_pipeline.pair(nlp, zh, other))._.phrase_pairs
    ]


@pytest.mark.filterwarnings("ignore:zh_aligner")
def test_the_bundled_pipeline_sets_pairs_that_survive_a_docbin(nlp):
    doc = nlp(zh_pipeline.pair(nlp, ZH, VI))
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    [loaded] = DocBin().from_bytes(data).get_docs(nlp.vocab)
    [pair] = [pair for pair in loaded._.phrase_pairs if pair.zh.text == "中央銀行"]
    assert pair.translation == VI[slice(*pair.offsets)] == "Ngân hàng trung ương"
    assert pair.zh_sentence.text == "中央銀行表示，通貨膨脹仍在控制之中。"
    assert pair.translation_sentence == VI[: VI.index(".") + 1]
    loaded._.translation = "Something else."
    assert loaded._.phrase_pairs == []


def test_a_doc_with_no_tree_gives_what_the_miner_gives():
    expected = [pair[:2] for pair in Miner().mine(ZH, VI).pairs]
    assert mined(blank()) == mined(blank(), ZH.split("\n"), VI.split("\n")) == expected != []


def test_settings():
    assert set(mined(blank(threshold=0.999))) < set(mined(blank(threshold=0.5)))
    with pytest.raises(InputError, match="from 0 to 1"):
        blank(threshold=92)
    with pytest.warns(UserWarning, match="no sentence has a counterpart"):
        assert mined(blank(), other="Đội bóng đã thắng trận chung kết tối qua.") == []


def test_nothing_loads_without_a_translation():
    code = (
        "import sys; sys.modules['torch'] = None; import spacy\n"
        "nlp = spacy.blank('zh'); nlp.add_pipe('zh_phrase_aligner')\n"
        "assert nlp('你好')._.phrase_pairs == []\n"
        "print({'numba', 'onnxruntime', 'zh_pipeline.phrases.miner'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_overfits_saves_and_loads(tmp_path):
    zh, vi = (
        "許多外國企業在北部興建電子工廠。",
        "Nhiều doanh nghiệp nước ngoài xây nhà máy điện tử ở miền Bắc.",
    )
    [candidates] = Miner().candidates(parse(chinese_parser(), [zh]), [vi], VIETNAMESE)
    odd = candidates.spans[:, 3] - candidates.spans[:, 2] == 3  # no bundled weights say this
    candidates.kinds = np.where(odd, TRUE, NEIGHBOUR)
    nlp = blank(threshold=0.5)
    doc = nlp.make_doc(zh)
    store_labelled(doc, candidates)
    examples = [Example(nlp.make_doc(zh), doc)]
    assert nlp.evaluate(examples)["phrases_f"] < 0.5
    nlp.get_pipe("zh_phrase_aligner").initialize(
        lambda: examples, settings={"epochs": 150, "rate": 0.01}
    )
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert copy.evaluate(examples)["phrases_f"] > 0.95
        assert mined(copy, zh, vi) == mined(nlp, zh, vi) != mined(blank(threshold=0.5), zh, vi)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert mined(spacy.load(tmp_path), zh, vi) == mined(blank(threshold=0.5), zh, vi)


def test_each_kind_of_negative_is_scored_at_even_odds():
    kinds = np.array([KINDS.index(k) for k in ("true",) * 4 + ("random",) * 2 + ("swapped",)])
    batch = [Candidates(None, None, "vi", np.zeros((7, 4)), kinds)]
    scores = score_labelled(batch, [np.array([1, 1, 1, 0, 0, 0, 1])])
    assert (scores["phrases_p"], scores["phrases_r"]) == (0.75, 0.75)
    by_kind = {name: row["p"] for name, row in scores["phrases_per_type"].items()}
    assert by_kind == pytest.approx({"random": 1, "swapped": 3 / 7, "hard": 3 / 7})
