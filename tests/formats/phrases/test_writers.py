import json

import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.formats.phrases.writers import WRITERS, write_phrases
from zh_pipeline.phrases.results import Mined, PhrasePair, WordsAndLinks


def pair(zh, other, links=((0, 0),), score=0.95):
    words = WordsAndLinks(tuple(zh.split()), tuple(other.lower().split()), links)
    return PhrasePair(zh, other, score, f"{zh}。", f"{other}.", (0, 1), (0, 1), words)


def written(name, *pairs):
    return "".join(WRITERS[name]([("a", Mined("vi", pairs=list(pairs)))]))


def test_moses_scores_are_relative_frequencies():
    pairs = [pair("貓", "mèo"), pair("貓", "Mèo"), pair("貓", "con mèo", ((0, 1),))]
    pairs += [pair("小 貓", "mèo con", ((0, 1), (1, 0))), pair("貓咪", "mèo")]
    lines = written("moses", *pairs).splitlines()
    assert lines == sorted(lines, key=str.encode)
    # mèo is linked five times, four of them to 貓; con is the only unlinked word.
    assert lines == [
        "小 貓 ||| mèo con ||| 1 0.4 1 1 ||| 0-1 1-0 ||| 1 1 1",
        "貓 ||| con mèo ||| 1 0.8 0.333333 1 ||| 0-1 ||| 1 3 1",
        "貓 ||| mèo ||| 0.666667 0.8 0.666667 1 ||| 0-0 ||| 3 3 2",
        "貓咪 ||| mèo ||| 0.333333 0.2 1 1 ||| 0-0 ||| 3 1 1",
    ]


def test_moses_escapes_what_it_would_obey():
    fields = written("moses", pair("甲 ||| [乙]", "a & <b>")).split(" ||| ")
    assert fields[:2] == ["甲 &#124;&#124;&#124; &#91;乙&#93;", "a &amp; &lt;b&gt;"]
    assert len(fields) == 5


def test_moses_takes_one_language():
    documents = [(code, Mined(code, pairs=[pair("貓", "x")])) for code in ("vi", "en")]
    with pytest.raises(InputError, match="one language"):
        list(WRITERS["moses"](documents))


def test_tsv_merges_and_runs_no_formula():
    text = written("tsv", pair("=貓", "Mèo"), pair("=貓", "mèo", score=0.99), pair("狗", "chó"))
    assert text == "'=貓\tmèo\t0.99\t2\t'=貓。\tmèo.\n狗\tchó\t0.95\t1\t狗。\tchó.\n"


def test_jsonl_keeps_each_occurrence():
    row = json.loads(written("jsonl", pair("貓", "mèo"), pair("貓", "mèo")))
    assert [(p["zh"], p["vi"], p["count"], p["vi_sentence"]) for p in row["pairs"]] == [
        ("貓", "mèo", 2, "mèo.")
    ] * 2


def test_the_table_shows_no_control_character():
    assert "\x1b" not in written("table", pair("貓\x1b[2J", "mèo"))


@pytest.mark.parametrize("name", ["table", "tsv", "moses"])
def test_an_empty_result_is_announced(name):
    warnings = []
    assert list(write_phrases([("a", Mined("vi"))], name, warnings.append)) == []
    assert warnings == ["no phrase pairs were found"]
