import random
from itertools import combinations
from pathlib import Path

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train

from zh_pipeline.alignment.lexicon import bundled_lexicon
from zh_pipeline.formats.bitext.pairs import read_known_pairs
from zh_pipeline.phrases.candidates import KINDS
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.results import WordsAndLinks
from zh_pipeline.training.phrases import __main__ as steps
from zh_pipeline.training.phrases import alt
from zh_pipeline.training.phrases.corpus import read_labelled, write_labelled
from zh_pipeline.training.phrases.extraction import all_consistent
from zh_pipeline.training.phrases.labelling import Labeller
from zh_pipeline.training.phrases.sentence_matcher import fit_matcher

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "corpus" / "sample" / "phrases"
PAIRS = read_known_pairs(SAMPLE / "train.tsv")


def by_kind(batch):
    found = {name: set() for name in KINDS}
    for c in batch:
        for (a, b, start, end), kind in zip(c.spans, c.kinds, strict=True):
            found[KINDS[kind]].add((c.zh.phrase(a, b), c.other.phrase(start, end)))
    return found


@pytest.fixture(scope="module")
def labeller():
    return Labeller(PAIRS, bundled_lexicon("vi"), None)


def test_samples_hold_every_kind_and_survive_a_docbin(labeller, tmp_path):
    batch = list(labeller.sampled())
    found = by_kind(batch)
    assert {("中央銀行", "Ngân hàng trung ương"), ("醫生", "Các bác sĩ")} < found["true"]
    assert all(found.values())
    for name in KINDS[1:]:
        assert not found[name] & found["true"]
    write_labelled(tmp_path / "pairs.spacy", batch)
    assert by_kind(read_labelled(tmp_path / "pairs.spacy")) == found


def test_an_altered_translation_makes_no_new_true_pair(labeller):
    found = by_kind(labeller.proposed(bundled_lexicon("vi")))
    assert found["swapped"]
    assert found["true"]
    for zh, other in found["true"]:
        assert any(zh in a and other.replace(" ", "") in b.replace(" ", "") for a, b in PAIRS)


@pytest.mark.parametrize("seed", range(20))
def test_extraction_against_the_definition(seed):
    rng = random.Random(seed)
    zh, other = tuple("abcde"), tuple("uvwxyz")
    links = tuple(sorted({(rng.randrange(5), rng.randrange(6)) for _ in range(5)}))
    expected = set()
    for a, b in combinations(range(6), 2):
        for c, d in combinations(range(7), 2):
            reached = [column for row, column in links if a <= row < b]
            is_consistent = all((a <= row < b) == (c <= column < d) for row, column in links)
            if reached and is_consistent and min(reached) - c <= 1 and d - max(reached) <= 2:
                expected.add((zh[a:b], other[c:d]))
    assert {p[:2] for p in all_consistent(WordsAndLinks(zh, other, links))} == expected


def test_a_matcher_learns_from_made_up_documents():
    matcher = fit_matcher([(bundled_lexicon("vi"), PAIRS, 60)])
    zh, vi = zip(*read_known_pairs(SAMPLE / "dev.tsv"), strict=True)
    [match] = Miner(matcher=matcher).mine(zh[:2], vi[1:]).matches
    assert (match.zh_offsets[0], match.other_offsets[0]) == (len(zh[0]) + 1, 0)


def test_spacy_trains_and_evaluates_the_config(tmp_path):
    paths = {f"paths.{name}": str(tmp_path / f"{name}.spacy") for name in ("train", "dev")}
    for name in "train", "dev":
        steps.convert(SAMPLE / f"{name}.tsv", tmp_path / f"{name}.spacy", proposed=name == "train")
    train(ROOT / "configs" / "phrases.cfg", tmp_path, overrides=paths)
    assert spacy.load(tmp_path / "model-last").get_pipe("zh_phrase_aligner").to_bytes()
    assert evaluate(str(tmp_path / "model-last"), tmp_path / "dev.spacy")["phrases_f"] > 0.8


def test_alt_is_made_to_look_as_written():
    assert alt.as_written('" ông ấy ( 3,5 % ) đến , " bà nói .') == '"Ông ấy (3,5%) đến," bà nói.'


def test_nothing_that_is_trained_on_lies_in_the_mined_half():
    lines = range(18_043)
    seen = {n for part in (alt.TRAIN, alt.DEV, alt.LEXICON, alt.FIRST_HALF) for n in lines[part]}
    assert seen.isdisjoint(lines[alt.SECOND_HALF])
    assert set(lines[alt.LEXICON]).isdisjoint([*lines[alt.TRAIN], *lines[alt.DEV]])
