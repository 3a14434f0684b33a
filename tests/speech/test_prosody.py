import numpy as np
import pytest
import spacy
from pytest import approx
from spacy.tokens import DocBin

from zh_pipeline.errors import InputError
from zh_pipeline.speech import prosody
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.docs import timed_doc
from zh_pipeline.speech.transcript import Cue
from zh_pipeline.training.speech.synthetic import vowel

A, E = (800, 1250, 2700, 3700, 4700), (520, 1750, 2600, 3700, 4700)


def silence(seconds):
    return np.zeros(round(seconds * RATE))


@pytest.fixture
def measure(encode):
    def measured(*sounds):
        edges = np.cumsum([0, *map(len, sounds)]) / RATE
        cues = [Cue("", start, end) for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
        recording = Recording(encode("a.wav", np.concatenate(sounds)))
        return list(map(prosody.named, prosody.measure(recording, cues)))

    return measured


@pytest.mark.parametrize(("pitch", "formants"), [(100, A), (130, E)])
def test_a_vowel(measure, pitch, formants):
    (found,) = measure(vowel(pitch, formants, 1, 0.1))
    assert found["pitch_mean"] == approx(pitch, rel=0.01) and found["pitch_range"] < 2
    assert [found[f"f{n}_mean"] for n in (1, 2, 3)] == approx(formants[:3], rel=0.05)
    assert found["peak_mean"] == approx(formants[0], abs=32)
    assert found["energy_mean"] == approx(20 * np.log10(0.1 / 2e-5), abs=0.5)


def test_a_glide(measure):
    pitch = np.linspace(100, 300, 2 * RATE)
    (found,) = measure(0.3 * np.sin(2 * np.pi * pitch.cumsum() / RATE))
    expected = {"max": 290, "min": 110, "mean": 200, "range": 180}
    assert {name: found[f"pitch_{name}"] for name in expected} == approx(expected, abs=3)


def test_twice_the_amplitude_is_six_decibels(measure):
    soft, loud = measure(vowel(120, A, 1, 0.05), vowel(120, A, 1, 0.1))
    assert loud["energy_mean"] - soft["energy_mean"] == approx(6.02, abs=0.2)


def test_durations(measure):
    parts = [silence(0.3), vowel(120, A, 0.2, 0.1), silence(0.3), vowel(120, A, 0.6, 0.1)]
    (found,) = measure(np.concatenate([*parts, silence(0.1)]))
    expected = {"max": 0.6, "min": 0.2, "mean": 0.4, "range": 0.4, "total": 1.5}
    assert {name: found[f"duration_{name}"] for name in expected} == approx(expected, abs=0.04)


def test_silence_has_no_values(measure):
    (found,) = measure(silence(1))
    assert {name: value for name, value in found.items() if value} == {"duration_total": 1}


def test_times_hold_across_blocks(measure, monkeypatch):
    monkeypatch.setattr(prosody, "BLOCK_SECONDS", 1.3)
    found = measure(*(vowel(pitch, A, 1, 0.1) for pitch in (100, 120, 140, 160, 180)))
    assert [row["pitch_max"] for row in found] == approx([100, 120, 140, 160, 180], rel=0.02)


def test_normalising_by_speaker_or_recording():
    features = np.array([[1, 2, 3, 4, np.nan, 101, 102, 103, 104, np.nan, 1000.0]]).T
    by_speaker = prosody.normalised(features, [*"aaaaabbbbbc"])[:, 0]
    assert by_speaker[:5] == approx(by_speaker[5:10])
    assert by_speaker[:5] == approx(np.array([-3, -1, 1, 3, 0]) / 5**0.5, abs=1e-4)
    whole = prosody.normalised(features)[:, 0]
    assert by_speaker[10] == whole[10] > 2  # too few sentences to be a norm of their own
    assert (whole[:4] < 0).all()


def test_the_groups_share_out_the_features():
    groups = prosody.grouped(np.arange(len(prosody.FEATURES))[None])
    everything = groups.pop("prosody")[0].tolist()
    assert sorted(np.hstack(list(groups.values()))[0]) == everything and len(everything) == 29


def test_the_component(encode, tmp_path):
    audio = encode("a.wav", np.concatenate([vowel(p, A, 1, 0.1) for p in (100, 200)]))
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_prosody")
    nlp.to_disk(tmp_path / "saved")
    nlp = spacy.load(tmp_path / "saved")
    doc = nlp(timed_doc(nlp, [Cue("低 聲", 0, 1, "甲"), Cue("高聲", 1, 2, "乙")], audio))
    (doc,) = (
        DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    )
    low, high = doc.sents
    assert (high._.start_time, high._.end_time, high._.speaker) == (1, 2, "乙")
    assert (doc[:]._.start_time, doc[:]._.end_time) == (0, 2)
    assert high._.raw_prosody["pitch_mean"] == approx(200, rel=0.02)
    assert [s._.prosody["pitch_mean"] for s in (low, high)] == approx([-1, 1])
    assert nlp("沒有聲音")[:]._.prosody is None
    with pytest.raises(InputError, match="runs to 00:09"):
        nlp(timed_doc(nlp, [Cue("太晚", 8, 9)], audio))


def test_times_survive_the_parser(nlp):
    said = [Cue("圖書館延長開放 方便市民借書", 3, 7, "甲"), Cue("好的", 8, 9, "乙")]
    doc = nlp(timed_doc(nlp, said))
    assert [(s.text.strip(), s._.start_time, s._.end_time, s._.speaker) for s in doc.sents] == said
    assert len(doc[0]) > 1 and doc[0].pos_
    assert [span._.start_time for span in doc._.summary] == [3]
