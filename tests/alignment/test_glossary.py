import pytest

from zh_pipeline.alignment.methods import glossary_methods


@pytest.fixture(scope="module")
def pairs(aligner, raw_report):
    alignment = aligner.align(*raw_report)
    return list(map(alignment.texts, alignment.beads))


@pytest.fixture(scope="module")
def entries(aligner, pairs):
    return glossary_methods.get("terms")(pairs, aligner)


def test_terms_are_whole(entries):
    found = {entry.zh: entry.other for entry in entries}
    expected = {
        "社會福利": "social welfare",
        "長期照顧": "long-term care",
        "社會住宅": "social housing",
        "林淑芬": "Lin Shufen",
    }
    assert expected.items() <= found.items()
    assert not found.keys() & {"社會", "福利", "長期", "照顧", "住宅", "淑芬", "的", "在", "那裡"}


def test_counts_and_examples_are_true(entries, raw_report):
    assert {entry.zh: entry.occurrences for entry in entries}["社會福利"] == 3
    for entry in entries:
        assert 2 <= entry.occurrences <= raw_report[0].count(entry.zh)
        assert entry.zh in entry.zh_example
        assert entry.other in entry.other_example


@pytest.mark.parametrize("method", ["terms", "association", "competitive", "k-vec", "dk-vec"])
def test_no_text_gives_no_entries(aligner, method):
    assert glossary_methods.get(method)([], aligner) == []


def test_word_methods_leave_out_function_words(aligner, pairs):
    found = {entry[:2] for entry in glossary_methods.get("competitive")(pairs * 3, aligner)}
    assert ("老人", "elderly") in found or ("老人", "people") in found
    assert not {word for pair in found for word in pair} & {"的", "在", "the", "of"}
