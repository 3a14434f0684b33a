import gzip
import lzma
from collections import Counter

import numpy as np
import pytest

from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.training.alignment.dictionary import read_cedict
from zh_pipeline.training.alignment.lexicon import seed_lexicon
from zh_pipeline.training.alignment.vietnamese import LexiconBuilder

CEDICT = "lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"
FILES = {
    CEDICT: "軟體 软体 [ruan3 ti3] /software/\n軟件 软件 [ruan3 jian4] /software/\n"
    "貓 猫 [mao1] /cat/\n魚 鱼 [yu2] /fish/\n吃 吃 [chi1] /to eat/\n"
    "歐巴馬 欧巴马 [Ou1 ba1 ma3] /Obama (1961-)/\n",
    "lexicons/zh-vi-dicts/zhm2vi.tsv": "软件\tphần mềm\n猫\tmèo\n猫\t𤞺\n吃\tăn\n",
    "lexicons/zh-vi-dicts/vi2zhwikitxt.txt": "kinh tế\t\t1. [[經濟]]<br />2. [分類:名詞]]\n",
    "lexicons/hanviet/hanviet.csv": "char,hanviet,pinyin\n濟,\"['tể', 'tế']\",ji4\n",
    "lexicons/unihan/Unihan_Readings.subset.txt": "#\nU+7D93\tkVietnamese\tkinh\n",
    "treebanks/UD_Vietnamese-VTB/vi_vtb-ud-train.conllu": "# text\n1\tphần mềm\t_\n",
    "bitext/bible/zh-vi.tsv.xz": "貓吃。\tMèo ăn.\n",
    "bitext/tatoeba/zh-vi.tsv": "吃。\tĂn.\n",
    "bitext/xcopa/zh-vi.tsv": "貓。\tMèo.\n",
}


@pytest.fixture(scope="module")
def builder(tmp_path_factory):
    corpora = tmp_path_factory.mktemp("corpora")
    for name, text in FILES.items():
        path = corpora / name
        path.parent.mkdir(parents=True, exist_ok=True)
        pack = {".gz": gzip.compress, ".xz": lzma.compress}.get(path.suffix, bytes)
        path.write_bytes(pack(text.encode()))
    near = {"zh": ["吃"], "en": ["eat"], "columns": [[0]], "cosines": [[1.0]], "crowding": [0.5]}
    near = {name: np.array(value) for name, value in near.items()}
    return LexiconBuilder(corpora, seed_lexicon(read_cedict(corpora / CEDICT), Counter(), near))


def chance(lexicon, zh, vi):
    return lexicon.translations[lexicon.zh_index[zh], lexicon.other_index[vi]]


def test_each_source_adds_its_part(builder):
    lexicon = Lexicon.from_bytes(builder.build([]).to_bytes())
    for zh, vi in ("猫", "mèo"), ("经济", "tế"), ("欧巴马", "obama"), ("软体", "mềm"):
        assert chance(lexicon, zh, vi) > 0.25
    assert lexicon.loan_readings == {"济": "tế tể", "经": "kinh"}
    assert "𤞺" not in lexicon.other_index


def test_a_lexicon_knows_only_the_news_that_it_is_given(builder):
    news = [("貓吃魚", "mèo ăn cá"), ("吃魚", "ăn cá"), ("魚", "cá")]
    assert chance(builder.build(news), "鱼", "cá") > 0.1
    assert "cá" not in builder.build([]).other_index
