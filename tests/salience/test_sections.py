import random
from itertools import combinations, pairwise
from math import log

import numpy as np
import pytest

from zh_pipeline.salience import sections
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.sections import find_sections
from zh_pipeline.salience.summary import Summarizer


def meeting(sizes, seed=0):
    """Sentences of forty characters, a fifth of whose words belong to their topic."""
    rng = random.Random(seed)
    words = [chr(0x4E00 + 2 * n) + chr(0x4E01 + 2 * n) for n in range(1000)]
    return [
        "".join(rng.choices(words[:500], k=16) + rng.choices(topic, k=4)) + "。"
        for number, size in enumerate(sizes)
        for topic in [words[500 + 30 * number :][:30]] * size
    ]


def test_it_finds_planted_topics_and_their_number():
    found = find_sections(Document(meeting([50, 130, 80])))
    assert found == [range(50), range(50, 180), range(180, 260)]


@pytest.mark.parametrize("count", [1, 2, 5, 12, 40])
def test_a_given_count(count):
    found = find_sections(Document(meeting([6, 6])), count=count)
    assert len(found) == min(count, 12)
    assert [index for section in found for index in section] == list(range(12))


def test_short_and_empty_documents():
    assert find_sections(Document(meeting([10]))) == [range(10)]
    assert find_sections(Document(["", "。"])) == [range(2)]
    assert find_sections(Document([])) == []


def test_a_cut_prefers_a_new_turn():
    turns = [index in (0, 11) for index in range(20)]
    assert find_sections(Document(meeting([10, 10])), turns, 2)[1].start == 11


def test_against_brute_force(monkeypatch):
    monkeypatch.setattr(sections, "_COHESION", 1.0)

    def score(cuts):
        total, prior = 0, sections._CONCENTRATION * usual
        for start, end in pairwise([0, *cuts, 9]):
            total -= (log((end - start) * 3 / usual) / sections._SPREAD) ** 2 / 2
            for size in (1, 2):
                rows = [{s[i : i + size] for i in range(4 - size)} for s in sentences]
                every = [unit for row in rows for unit in row]
                every = [unit for unit in every if every.count(unit) > 1]
                seen = []
                for unit in (unit for row in rows[start:end] for unit in row if unit in every):
                    rarity = len(every) / every.count(unit)
                    total += log((prior + seen.count(unit) * rarity) / (prior + len(seen)))
                    seen.append(unit)
        return total

    rng, usual = random.Random(0), 9
    for _ in range(10):
        sentences = ["".join(rng.choices("山水花草木", k=3)) + "。" for _ in range(9)]
        cuts = [section.start for section in find_sections(Document(sentences), count=3)[1:]]
        assert score(cuts) == pytest.approx(max(map(score, combinations(range(1, 9), 2))))


def test_every_section_is_heard_first():
    document, parts = Document(meeting([9])), [range(3), range(3, 6), range(6, 9)]
    summarizer = Summarizer(lambda _: np.arange(9.0), Budget(sentences=4))
    assert summarizer(document).chosen == [5, 6, 7, 8]
    assert summarizer(document, parts).order[:4] == [8, 5, 2, 7]
