import random
import textwrap

import numpy as np
import pytest

from zh_pipeline.alignment import segments
from zh_pipeline.alignment.aligner import DOUBTFUL, Aligner
from zh_pipeline.alignment.bitext import Bitext
from zh_pipeline.alignment.checks import UNRELATED
from zh_pipeline.alignment.methods import bead_methods
from zh_pipeline.alignment.search.verdict import weigh
from zh_pipeline.errors import InputError
from zh_pipeline.text.script import to_simplified
from zh_pipeline.training.alignment.gold import two_sided

METHODS = ["lexical", "gale-church", "joint", "joint-exact"]


def test_finds_merged_and_split_sentences(aligner, report, story):
    for gold in report, story:
        assert two_sided(aligner.align(gold.zh, gold.en).beads) == two_sided(gold.beads)


def test_raw_text_needs_no_paragraph_marks(aligner, report, raw_report):
    zh, en = raw_report
    with_marks = aligner.align(zh, en)
    assert with_marks.zh.texts == report.zh
    assert two_sided(with_marks.beads) == two_sided(report.beads)
    without = aligner.align("".join(report.zh[1:]), " ".join(report.en[1:]))
    assert two_sided(without.beads) == two_sided(report.without({0}, {0}).beads)


def test_both_scripts_give_the_same_beads(aligner, report):
    simplified = [to_simplified(text) for text in report.zh]
    assert two_sided(aligner.align(simplified, report.en).beads) == two_sided(report.beads)


def test_hard_wrapped_text_gives_the_same_pairs(aligner, raw_report):
    wrapped = [
        "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in text.split("\n\n"))
        for text, width in zip(raw_report, (20, 60), strict=True)
    ]
    plain, cut = aligner.align(*raw_report), aligner.align(*wrapped)
    assert list(map(cut.texts, cut.beads)) == list(map(plain.texts, plain.beads))


def test_a_missing_third_stays_unaligned(aligner, report):
    gold = report.without(en=range(5))
    beads = aligner.align(gold.zh, gold.en).beads
    assert two_sided(beads) == two_sided(gold.beads)
    assert [bead[:2] for bead in beads[:4]] == [((n,), ()) for n in range(4)]


def test_a_preface_stays_unaligned(aligner, report, story):
    beads = aligner.align(report.zh, story.en + report.en).beads
    shifted = [(zh, [n + len(story.en) for n in en]) for zh, en in report.beads]
    assert two_sided(beads) == two_sided(shifted)


def test_unrelated_documents_get_a_warning_and_no_pairs(aligner, report, story):
    alignment = aligner.align(report.zh, story.en)
    assert alignment.warning == UNRELATED
    assert not two_sided(alignment.beads)
    assert max(bead.confidence for bead in alignment.beads) < 0.5


def test_a_replaced_sentence_is_not_trusted(aligner, story):
    en = [*story.en[:4], "Error 404.", *story.en[5:]]
    [bead] = [bead for bead in aligner.align(story.zh, en).beads if 4 in bead.other]
    assert bead.confidence < DOUBTFUL or not bead.zh


def test_a_repeated_passage_is_not_taken_for_unrelated(aligner, story):
    alignment = aligner.align(story.zh[:1] * 80, story.en[:1] * 80)
    assert [bead[:2] for bead in alignment.beads] == [((n,), (n,)) for n in range(80)]


def test_wrong_order_is_refused(aligner, report):
    with pytest.raises(InputError, match="wrong order"):
        aligner.align(report.en, report.zh)


@pytest.mark.parametrize(
    ("zh", "en", "warning"),
    [
        ("", "Hello.", "Chinese side is empty"),
        ("你好。", " \n", "translation is empty"),
        ([], [], "empty"),
        ("今天的天氣真的很好。", "今天的天气真的很好。", "in Chinese too"),
        ("One two three four five six seven eight.", "Yes.", "holds no Chinese"),
    ],
)
def test_unusable_sides_are_named(aligner, zh, en, warning):
    alignment = aligner.align(zh, en)
    assert warning in alignment.warning
    assert not two_sided(alignment.beads)


@pytest.mark.parametrize("method", METHODS)
def test_every_segment_is_in_exactly_one_bead(method, report, story):
    rng, odd = random.Random(0), ["", " ", "……", "123", "👨‍👩‍👧", "=1+1", "\u0301", "𠮷" * 3]
    pairs = []
    for _ in range(25):
        sides = [
            [rng.choice(odd) if rng.random() < 0.2 else text for text in side if rng.random() < 0.8]
            for side in (report.zh + story.zh, report.en + story.en)
        ]
        pairs.append((sides[0][: rng.randrange(1, 25)], sides[1][: rng.randrange(1, 25)]))
    for (zh, en), alignment in zip(pairs, Aligner(method).align_all(pairs), strict=True):
        assert sorted(n for bead in alignment.beads for n in bead.zh) == list(range(len(zh)))
        assert sorted(n for bead in alignment.beads for n in bead.other) == list(range(len(en)))
        assert all(0 <= bead.confidence <= 1 for bead in alignment.beads)


def test_a_huge_segment_is_aligned_whole(aligner):
    alignment = aligner.align(
        "老人每天在海邊釣魚" * 6000, "the old man fishes by the sea daily " * 6000
    )
    assert [bead[:2] for bead in alignment.beads] == [((0,), (0,))]


def test_input_past_the_limit_is_refused(aligner, monkeypatch):
    monkeypatch.setattr(segments, "MOST_SEGMENTS", 3)
    with pytest.raises(InputError, match="over 3 segments"):
        aligner.align("好。" * 4, "Good.")


def test_paragraphs_follow_their_sentences(raw_report):
    zh, en = raw_report
    merged = en.replace("long-term care.\n\nLin", "long-term care. Lin")
    alignment = Aligner(unit="paragraph").align(zh, merged)
    expected = [((0,), (0,)), ((1, 2), (1,)), ((3,), (2,)), ((4,), (3,))]
    assert [bead[:2] for bead in alignment.beads] == expected
    assert alignment.zh.texts == zh.split()
    assert min(bead.confidence for bead in alignment.beads) > 0.9


def test_clauses(raw_report):
    alignment = Aligner(unit="clause").align(*raw_report)
    pairs = list(map(alignment.texts, alignment.beads))
    assert ("比前一年增加8%。", "8% more than the year before.") in pairs


def test_paragraph_marks_that_agree_settle_a_doubt(aligner, story):
    """A wordless segment could end one bead or begin the next."""
    zh, en = story.zh[3:7] * 6, [*story.en[3:7] * 3, "Hm.", *story.en[3:7] * 3]
    zh_starts = list(range(2, 24, 2))
    for start, bead in (12, (range(12, 13), range(12, 14))), (13, (range(11, 12), range(11, 13))):
        en_starts = [*range(2, 12, 2), start, *range(15, 25, 2)]
        assert bead in weigh(Bitext(zh, en, aligner.lexicon, zh_starts, en_starts)).best()


def test_the_encoder_sees_only_doubtful_beads_and_can_change_them(aligner, story):
    en = [*story.en[:5], "Hm.", *story.en[5:]]
    bitext, asked = Bitext(story.zh, en, aligner.lexicon), []

    class Preferring:
        def __init__(self, *texts):
            self.texts = texts

        def sentences(self, texts):
            asked.extend(texts)
            vectors = np.eye(len(texts) + 1)[1:] * 0.7**0.5
            vectors[:, 0] = 0.3**0.5
            vectors[[text in self.texts for text in texts]] = np.eye(len(texts) + 1)[0]
            return vectors

    favoured = Preferring(story.zh[4], f"{story.en[4]} Hm.", story.zh[5], story.en[5])
    assert (range(4, 5), range(4, 6)) in weigh(bitext, favoured).best()
    favoured = Preferring(story.zh[4], story.en[4], story.zh[5], f"Hm. {story.en[5]}")
    assert (range(4, 5), range(4, 5)) in weigh(bitext, favoured).best()
    assert story.en[0] not in asked


def test_a_registered_method_is_used_and_rated(report):
    bead_methods.register(
        "first-two", func=lambda bitexts: [[([0], [0]), ([1], [2])] for _ in bitexts]
    )
    beads = Aligner("first-two").align(report.zh, report.en).beads
    right, wrong = (bead for bead in beads if bead.zh and bead.other)
    assert right.confidence > 0.9 > 0.1 > wrong.confidence


def test_unknown_settings_list_the_choices():
    with pytest.raises(InputError, match=r"lexical, .*joint"):
        Aligner("nope")
    with pytest.raises(InputError, match="sentence, paragraph, clause"):
        Aligner(unit="word")
