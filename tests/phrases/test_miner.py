import random
import unicodedata
from pathlib import Path

import pytest

from zh_pipeline.alignment.languages import VIETNAMESE
from zh_pipeline.errors import InputError
from zh_pipeline.phrases.documents import pair_documents
from zh_pipeline.phrases.miner import Miner, Task
from zh_pipeline.phrases.table import merge
from zh_pipeline.phrases.texts import UNRELATED
from zh_pipeline.text.script import to_simplified

EXAMPLES = Path(__file__).parents[2] / "examples"
ECONOMY, TYPHOON, KINH_TE, BAO = (
    (EXAMPLES / "phrases" / f"{name}.txt").read_text("utf-8")
    for name in ("zh/economy", "zh/typhoon", "vi/kinh-te", "vi/bao-so-3")
)
FRENCH = "La banque centrale a annoncé hier que la croissance du Vietnam atteindra 7% cette année."
JAPANESE = "ベトナムの経済は去年7%成長しました。輸出がそのおもな原動力になっています。" * 2


@pytest.fixture(scope="module")
def miner():
    return Miner()


def texts(mined):
    return [(pair.zh, pair.other) for pair in mined.pairs]


def test_finds_sentences_in_any_order_and_leaves_the_rest(miner):
    mined = miner.mine(ECONOMY, KINH_TE)
    found = [(ECONOMY[a : a + 2], KINH_TE[c : c + 4]) for (a, _), (c, _), _ in mined.matches]
    assert found == [("越南", "Kinh"), ("出口", "Xuất"), ("許多", "Nhiề"), ("中央", "Ngân")]
    assert {("中央銀行", "Ngân hàng trung ương"), ("電子工廠", "nhà máy điện tử")} < {*texts(mined)}
    assert (mined.language, mined.warning) == ("vi", None)


def test_one_sentence_may_match_two(miner):
    zh = "越南經濟去年成長了7%，出口是經濟成長的主要動力。"
    [match] = miner.mine(zh, KINH_TE).matches
    assert KINH_TE[slice(*match.other_offsets)].count(".") == 2


def test_english(miner):
    mined = miner.mine(*((EXAMPLES / f"report.{c}.txt").read_text("utf-8") for c in ("zh", "en")))
    assert mined.language == "en"
    assert {("社會住宅", "social housing"), ("社區中心", "community center")} < set(texts(mined))


def test_foreign_names_match_by_sound(miner):
    zh = "記者訪問了布蘭卡·托雷斯和馬丁·斯特林。"
    found = texts(miner.mine(zh, "Phóng viên đã phỏng vấn Martin Sterling và Blanca Torres."))
    assert {("布蘭卡·托雷斯", "Blanca Torres"), ("馬丁·斯特林", "Martin Sterling")} < set(found)


def test_another_number_is_no_translation(miner):
    zh, vi = "地方政府疏散了5000名居民。", "Chính quyền địa phương đã sơ tán {} người dân."
    right, wrong = (dict(texts(miner.mine(zh, vi.format(n)))) for n in ("5.000", "730"))
    assert "5000名居民" in right
    assert "地方政府" in wrong
    assert "5000名居民" not in wrong


def test_spelling_and_script_make_no_difference(miner):
    zh, vi = (
        "兩國簽署了和平協議。文化交流增加了。",
        "Hai nước ký hiệp định {}. Giao lưu {} tăng lên.",
    )
    old, new = vi.format("hòa bình", "văn hóa"), vi.format("hoà bình", "văn hoá")
    cases = (zh, old), (zh, new), (zh, unicodedata.normalize("NFD", old)), (to_simplified(zh), new)
    first, *others = (
        [(to_simplified(p.zh), VIETNAMESE.canonical(p.other)) for p in miner.mine(*case).pairs]
        for case in cases
    )
    assert ("和平协议", "hiệp định hoà bình") in first
    assert others == [first] * 3


@pytest.mark.parametrize("seed", range(4))
def test_offsets_lead_to_the_phrases_however_the_text_is_spaced(miner, seed):
    rng = random.Random(seed)
    vi = "".join(rng.choice([" ", " ", "  ", "\t"]) if c == " " else c for c in KINH_TE)
    zh = ["", *ECONOMY.replace("了", "了 ").split("\n")]
    mined = miner.mine(zh, vi)
    assert len(mined.pairs) > 15
    for pair in mined.pairs:
        assert "\n".join(zh)[slice(*pair.zh_offsets)] == pair.zh in pair.zh_sentence
        assert vi[slice(*pair.other_offsets)].split() == pair.other.split()
        assert miner.threshold <= pair.score <= 1


def test_batches_change_nothing(miner):
    tasks = [
        (ECONOMY, KINH_TE),
        ("", ""),
        (TYPHOON, "Heavy rain caused serious flooding."),
        (TYPHOON, BAO),
    ]
    together = [m.pairs for m in miner.mine_all(tasks)]
    for pairs, task in zip(together, tasks, strict=True):
        alone = set(texts(miner.mine(*task)))  # int8 parsers round a little differently
        assert len(alone ^ {pair[:2] for pair in pairs}) <= len(alone) // 10


@pytest.mark.parametrize(
    ("zh", "other", "warning"),
    [
        (ECONOMY, BAO, UNRELATED),
        (TYPHOON, KINH_TE, UNRELATED),
        (ECONOMY, " \n", "the translation is empty"),
        (ECONOMY, TYPHOON, "the translation is in Chinese too"),
        (ECONOMY, FRENCH, "the other side is neither Vietnamese nor English"),
        (JAPANESE, KINH_TE, "the Chinese side is in another language"),
        ("。。。", "...", UNRELATED),
    ],
)
def test_unusable_pairs_give_a_warning_and_nothing_else(miner, zh, other, warning):
    mined = miner.mine(zh, other)
    assert (mined.warning, mined.pairs) == (warning, [])


def test_the_wrong_order_is_refused(miner):
    with pytest.raises(InputError, match="wrong order"):
        miner.mine(KINH_TE, ECONOMY)


def test_rows_that_are_aligned_are_taken_as_they_are(miner):
    zh, vi = ["中央銀行", "", "經濟" * 3000], ["ngân hàng trung ương", "lạm phát", "kinh tế"]
    [mined] = miner.mine_all([Task(zh, vi, VIETNAMESE, is_aligned=True)])
    assert ("中央銀行", "ngân hàng trung ương") in texts(mined)
    assert mined.warning == "sentence pairs of over 4,000 characters, not mined: 1"


def test_documents_pair_by_content(miner):
    others = [BAO, "", "Đội bóng đã thắng trận chung kết tối qua.", KINH_TE]
    assert pair_documents(miner, [ECONOMY, "我的貓喜歡睡覺。", TYPHOON], others) == [(0, 3), (2, 0)]
    assert pair_documents(miner, [""], [""]) == []


def test_merging_counts_across_documents_and_spellings(miner):
    results = [
        miner.mine(ECONOMY, text) for text in (KINH_TE, unicodedata.normalize("NFD", KINH_TE))
    ]
    entries = merge(results)
    assert [entry.occurrences for entry in entries if entry.zh == "中央銀行"] == [2]
    assert sum(entry.occurrences for entry in entries) == sum(len(m.pairs) for m in results)


def test_documents_with_little_in_common_are_trusted_less(miner):
    zh, vi = "大雨造成嚴重的洪水。", "Mưa lớn gây ra lũ lụt nghiêm trọng."
    alone, amid = (
        {pair.zh: pair.score for pair in miner.mine(*sides).pairs}
        for sides in ((zh, vi), (zh + ECONOMY, vi))
    )
    assert amid["大雨"] < alone["大雨"]


def test_a_repeated_sentence_is_mined_each_time(miner):
    mined = miner.mine("大雨造成嚴重的洪水。" * 50, "Mưa lớn gây ra lũ lụt nghiêm trọng. " * 40)
    assert texts(mined).count(("大雨", "Mưa lớn")) == len(mined.matches) == 40
