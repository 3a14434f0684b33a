import random
from itertools import combinations, pairwise

import pytest

from zh_pipeline.salience.rouge import letters
from zh_pipeline.speech import cutting
from zh_pipeline.speech.punctuation import lacks_punctuation, punctuated
from zh_pipeline.speech.scripts import in_script
from zh_pipeline.speech.sentences import sentences_of
from zh_pipeline.speech.transcript import Cue

TALK = [
    "我們今天要討論的是圖書館延長開放的問題 因為很多市民反映下班以後根本來不及借書",
    "另外一個問題是停車場的空間不夠 所以週末常常有人找不到車位就回家了",
    "那我們接下來就請館長說明經費的部分 大家有問題的話可以隨時提出來",
]


def cues(*texts):
    return [Cue(text, 2.0 * n, 2.0 * n + 2) for n, text in enumerate(texts)]


def said(*texts):
    return [sentence.text for sentence in sentences_of(cues(*texts))]


def test_stops_end_sentences_across_and_within_cues():
    assert sentences_of(cues("水庫的蓄水率，", "跌破三成。要不要限", "制用水？")) == [
        Cue("水庫的蓄水率，跌破三成。", 0, 3.111),
        Cue("要不要限制用水？", 3.111, 6),
    ]


def test_without_stops_the_words_and_pauses_decide():
    timed = [
        Cue(clause, 10 * n + 4 * place, 10 * n + 4 * place + 4)
        for n, sentence in enumerate(TALK)
        for place, clause in enumerate(sentence.split())
    ]
    assert sentences_of(timed) == [Cue(text, 10 * n, 10 * n + 8) for n, text in enumerate(TALK)]


def test_one_long_cue_is_cut_between_clauses():
    clauses = " ".join(TALK * 3).split()
    found = said("".join(clauses))
    assert len(found) > 3 and all(text.startswith(tuple(c[:4] for c in clauses)) for text in found)


def test_a_long_silence_ends_a_sentence():
    assert len(sentences_of([Cue("我們先休息", 0, 2), Cue("繼續開會", 60, 62)])) == 2


def test_latin_words_keep_their_space():
    assert said("請打開 Visual", "Studio。") == ["請打開 Visual Studio。"]


@pytest.mark.parametrize(
    "label", ["{}：", "{}: ", "[{}] ", "【{}】", "（{}）", "[{}]: ", ">> {}: "]
)
def test_speakers_labels(label):
    first, second = label.format("王小明"), label.format("SPEAKER_01")
    found = sentences_of(cues(f"{first}開會了。", "請坐。", f"{second}好。", f"{first}謝謝。"))
    assert [(s.speaker, s.text) for s in found] == [
        ("王小明", "開會了。"),
        ("王小明", "請坐。"),
        ("SPEAKER_01", "好。"),
        ("王小明", "謝謝。"),
    ]


def test_words_before_a_colon_are_no_speaker():
    lines = ["他說：明天見。", "注意：要帶傘。", "他說：好。", "時間是10:30。", "交通：搭捷運。"]
    assert [(s.speaker, s.text) for s in sentences_of(cues(*lines))] == [(None, t) for t in lines]


def test_dashes_open_turns():
    assert said("- 你吃過了嗎\n- 還沒", "-5度很冷") == ["你吃過了嗎", "還沒 -5度很冷"]


def test_notes_of_sounds_are_not_speech():
    assert said("（空氣呼嘯）", "♪ 啦啦啦 ♪", "[音樂]歡迎（笑）收看。") == ["歡迎收看。"]


@pytest.mark.parametrize("order", [1, -1])
def test_bilingual_lines(order):
    pairs = [
        ("這是我們的系統。", "This is our system."),
        ("Linux。", "Linux."),
        ("很好。", "いいです。"),
    ]
    assert said(*("\n".join(pair[::order]) for pair in pairs)) == [zh for zh, _ in pairs]


def test_bilingual_cues_and_both_scripts():
    english = cues("We meet today.", "Sit down.")
    mixed = sorted(cues("今天開會。\n今天开会。", "請坐。") + english, key=lambda cue: cue.start)
    assert sentences_of(mixed) == cues("今天開會。", "請坐。")


def test_both_languages_on_one_line():
    assert said("今天開會。 We meet today.", "請用 Linux 吧。 Do use Linux.") == [
        "今天開會。",
        "請用 Linux 吧。",
    ]


def test_a_translations_stops_end_sentences():
    clauses = " ".join(TALK).split()
    english = ["a", "b,", "c.", "d", "e", "f."]
    found = said(*map("\n".join, zip(clauses, english, strict=True)))
    assert found == [" ".join(clauses[:3]), " ".join(clauses[3:])]


def test_english_that_is_said_stays():
    lines = ["他只回了一句。", "See you tomorrow.", "然後就走了。"]
    assert said(*lines) == lines
    assert said("Only English\nis here.") == ["Only English is here."]


def test_rolling_captions_of_each_kind():
    lines = " ".join(TALK).split()
    text = "".join(lines)
    scrolling = [lines[0], *map("\n".join, pairwise(lines))]
    youtube = [shown for cue, line in zip(scrolling, lines, strict=True) for shown in (cue, line)]
    growing = [line[:end] for line in lines for end in (2, 7, 99)]
    sliding = [text[max(end - 16, 0) : end] for end in range(6, len(text) + 6, 6)]
    for shown in (scrolling, youtube, growing, sliding):
        assert letters("".join(said(*shown))) == text


def test_live_captions_are_not_parted_inside_words():
    text = "".join(" ".join(TALK).split())
    found = " ".join(said(*(text[start : start + 7] for start in range(0, len(text), 7))))
    assert all(word in found for word in ("圖書館", "停車場", "市民", "反映", "經費"))


def test_only_copies_go_where_captions_do_not_roll():
    lines = ["我們要談人工智慧。", "人工智慧。很重要。", "大家請看。", "這一頁。", "謝謝。"]
    assert "".join(said(*lines)) == "".join(lines)
    layered = [copy for cue in cues(*lines) for copy in (cue, cue)]
    assert sentences_of(layered) == sentences_of(cues(*lines))


def test_any_cues_give_ordered_sentences_within_their_times():
    rng = random.Random(0)
    pieces = [
        *" ".join(TALK).split(),
        "。",
        "？",
        "\n",
        " ",
        "- ",
        "甲：",
        "OK",
        "「",
        "👨‍👩‍👧",
        "(笑)",
    ]
    for _ in range(300):
        shown = cues(*("".join(rng.choices(pieces, k=rng.randrange(5))) for _ in range(8)))
        found = sentences_of(shown)
        times = [0, *(time for s in found for time in (s.start, s.end)), 16]
        assert times == sorted(times)
        assert all(s.text and s.text == " ".join(s.text.split()) for s in found)


def test_best_cuts_against_brute_force():
    rng = random.Random(0)

    def total(cuts):
        edges = [0, *(places[cut] for cut in cuts), 110]
        lengths = sum(cutting._length_score(b - a) for a, b in pairwise(edges))
        return lengths + sum(gains[cut] for cut in cuts)

    for _ in range(50):
        places, gains = sorted(rng.sample(range(1, 110), 7)), [rng.gauss(0, 2) for _ in range(7)]
        every = (cuts for size in range(8) for cuts in combinations(range(7), size))
        assert cutting.best_cuts(places, gains, 110) == list(max(every, key=total))


def test_guessed_punctuation():
    bare = ["今天下雨了所以我们不出门\n", "好 可以吗", "已经有了。", ""]
    assert punctuated(bare) == ["今天下雨了,所以我们不出门。\n", "好,可以吗?", "已经有了。", ""]
    assert lacks_punctuation(TALK) and not lacks_punctuation(punctuated(TALK))


def test_scripts():
    mixed = cues("那麼直接发放現金")
    assert in_script(mixed, "traditional") == cues("那麼直接發放現金")
    assert in_script(mixed, "simplified") == cues("那么直接发放现金")
    assert in_script(mixed, None) == mixed
