import math
import random
from itertools import pairwise, product

import pytest
import srsly

from zh_pipeline.alignment import storage
from zh_pipeline.alignment.learning import improve
from zh_pipeline.alignment.lexicon import Lexicon
from zh_pipeline.alignment.numerals import number_in
from zh_pipeline.alignment.tokens import zh_words
from zh_pipeline.alignment.words import _WORD_PENALTY, WordCutter
from zh_pipeline.errors import InputError


def chance(lexicon, zh, en):
    return lexicon.translations[lexicon.zh_index[zh], lexicon.other_index[lexicon.language.key(en)]]


def test_the_bundled_files_are_small():
    sizes = {path.name: path.stat().st_size for path in storage.BUNDLED.iterdir()}
    assert sizes.pop("vi.lexicon") < 7_000_000
    assert sum(sizes.values()) < 12_000_000


def test_a_term_becomes_a_word_and_the_original_is_unchanged(aligner):
    improved = improve(aligner.lexicon, [("霧峰快線", "the Mistpeak Express")])
    assert "霧峰快線" in zh_words("我搭霧峰快線回家", improved)
    assert chance(improved, "雾峰快线", "Mistpeak") > 0.3
    assert "雾峰快线" not in aligner.lexicon.zh_index


def test_sentences_teach_a_new_sense_and_it_survives_saving(aligner):
    verbs = {"買": "buy", "賣": "sell", "看見": "see", "喜歡": "like", "需要": "need"}
    pairs = [(f"我們{zh}蘋果。", f"We {en} zorbs.") for zh, en in verbs.items()]
    improved = improve(aligner.lexicon, pairs)
    loaded = Lexicon.from_bytes(improved.to_bytes())
    assert chance(loaded, "苹果", "zorb") == pytest.approx(
        chance(improved, "苹果", "zorb"), rel=0.03
    )
    assert chance(loaded, "苹果", "zorb") > 0.2
    assert chance(loaded, "苹果", "apple") > 0.2


def test_pairs_that_teach_nothing_do_no_harm(aligner):
    improved = improve(aligner.lexicon, [("好，" * 200, "well " * 200), ("好", "!"), ("…", "")])
    assert chance(improved, "好", "good") > 0.1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a lexicon"),
        (b"zh\ten\n", "not a lexicon"),
        (storage.dump("lexicon", {}), "damaged"),
        (srsly.msgpack_dumps({"kind": "lexicon", "format": 99}), "format 99"),
    ],
)
def test_a_bad_file_is_named(data, message):
    with pytest.raises(InputError, match=f"mine.lexicon: .*{message}"):
        Lexicon.from_bytes(data, "mine.lexicon")


@pytest.mark.parametrize("seed", range(20))
def test_the_cutter_finds_the_likeliest_words(seed):
    rng = random.Random(seed)
    words = [*"甲乙丙", *("".join(rng.choices("甲乙丙", k=rng.randint(2, 4))) for _ in range(12))]
    scores = {word: rng.uniform(-15, -2) for word in words}
    text = "".join(rng.choices("甲乙丙", k=9))

    def score(spans):
        return sum(scores.get(text[a:b], -math.inf) - _WORD_PENALTY for a, b in spans)

    cuts = ([0, *(n for n, cut in enumerate(c, 1) if cut), 9] for c in product((0, 1), repeat=8))
    assert score(WordCutter(scores).spans(text)) == pytest.approx(
        max(score(pairwise(c)) for c in cuts)
    )


@pytest.mark.parametrize(
    ("word", "value"),
    {
        "十二": 12,
        "第三十一条": 31,
        "一百零七": 107,
        "二〇二四年": 2024,
        "两千三百万": 23_000_000,
        "一亿五千万": 150_000_000,
        "三万亿": 3 * 10**12,
        "1,250.5亿": 125_050_000_000,
        "百分之八": 8,
        "猫": None,
    }.items(),
)
def test_numbers(word, value):
    assert number_in(word) == value
