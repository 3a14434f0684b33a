"""With openai/whisper-tiny, which is downloaded on the first run."""

from types import SimpleNamespace

import numpy as np
import pytest

from zh_pipeline.errors import InputError
from zh_pipeline.salience.rouge import rouge
from zh_pipeline.speech import recognizer as recognizing
from zh_pipeline.speech.audio import RATE, Recording
from zh_pipeline.speech.recognizer import Recognizer
from zh_pipeline.speech.transcript import Cue
from zh_pipeline.speech.whisper_models import converted_model
from zh_pipeline.text.script import fold

TINY = "openai/whisper-tiny"


@pytest.fixture(scope="module")
def tiny():
    return Recognizer(TINY)


def test_speech_after_a_silence(tiny, corpora, encode):
    passage = Recording(corpora / "speech" / "aishell1" / "S0150_187-200.flac")
    speech = next(passage.blocks(60))[1][: 9 * RATE]
    cues = list(tiny(Recording(encode("a.mp4", np.append(np.zeros(20 * RATE), speech)))))
    heard = fold("".join(cue.text for cue in cues))
    assert rouge(heard, ["之前刚刚对居民派发了现金返还我们是否也能采取这种方式"])["rouge_l_f"] > 0.7
    assert 19 < cues[0].start < 22 and 27 < cues[-1].end <= 29.1


def test_silence_hiss_and_hum_give_no_text(tiny, encode):
    times = np.arange(5 * RATE) / RATE
    hiss = np.random.default_rng(0).normal(0, 0.05, len(times))
    for sound in (0 * times, hiss, 0.3 * np.sin(2 * np.pi * 440 * times)):
        assert list(tiny(Recording(encode("a.wav", sound)))) == []


def test_a_name_and_its_folders_give_one_conversion(tiny):
    from huggingface_hub import hf_hub_download

    assert tiny.model
    unconverted = hf_hub_download(TINY, "config.json", local_files_only=True).rpartition("/")[0]
    converted = converted_model(TINY, pytest.fail)
    assert converted_model(unconverted, pytest.fail) == converted
    assert converted_model(str(converted), pytest.fail) == converted


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no Whisper model here"),
        ({"model.bin": "damaged"}, "not a usable Whisper model"),
        ({"model.safetensors": "", "config.json": '{"model_type": "bert"}'}, "it is a bert model"),
    ],
)
def test_a_folder_with_no_model(tmp_path, files, message):
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        assert Recognizer(str(tmp_path)).model


def test_a_folder_that_is_not_there():
    with pytest.raises(InputError, match="neither a folder nor"):
        converted_model("./no/such/folder", pytest.fail)


def test_segments_are_placed_and_cleaned(encode, monkeypatch):
    segments = [
        (0, 1, " 好,走吧"),
        (1, 2, "字幕由Amara.org社區提供"),
        (2, 99, "再見"),
        (99, 100, "多"),
    ]
    heard = [SimpleNamespace(start=start, end=end, text=text) for start, end, text in segments]
    recognizer = Recognizer()
    recognizer.model = SimpleNamespace(transcribe=lambda samples, **settings: (heard, None))
    monkeypatch.setattr(recognizing, "_BLOCK_SECONDS", 5)
    first, last, second, final = recognizer(Recording(encode("a.wav", np.full(8 * RATE, 0.1))))
    assert first == Cue("好，走吧", 0, 1) and 4 < last.end == second.start <= 5 and final.end == 8
