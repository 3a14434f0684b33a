"""Synthetic talks in which the key sentences, and only they, are stressed.

The sound is a train of vowels, one for each character. It says nothing, but has known prosody.
"""

import wave
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.signal import lfilter

from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.formats.output import open_binary_output, write_output
from zh_pipeline.formats.transcripts.whisper import write_whisper
from zh_pipeline.speech.audio import RATE
from zh_pipeline.speech.transcript import Cue

# F1 to F5 of a, i, u and e, in hertz.
_VOWELS = (
    (800, 1250, 2700, 3700, 4700),
    (320, 2300, 3000, 3800, 4700),
    (350, 850, 2500, 3600, 4600),
    (520, 1750, 2600, 3700, 4700),
)
_BANDWIDTH = 90
SENTENCES, KEYS = 20, 2
_STRESS = {"pitch": 1.2, "loudness": 1.5}


def vowel(pitch: float, formants: Sequence[float], seconds: float, loudness: float) -> np.ndarray:
    """Pass glottal pulses through resonators. `loudness` is the root mean square."""
    times = np.arange(round(seconds * RATE)) / RATE
    harmonics = np.arange(1, 5500 // pitch)
    period = (np.sin(2 * np.pi * np.outer(np.arange(512) / 512, harmonics)) / harmonics).sum(axis=1)
    sound = np.interp(times * pitch * 512, np.arange(512), period, period=512)
    radius = np.exp(-np.pi * _BANDWIDTH / RATE)
    for formant in formants:
        sound = lfilter(
            [1], [1, -2 * radius * np.cos(2 * np.pi * formant / RATE), radius**2], sound
        )
    return loudness * sound / sound.std()


def write_wave(path: Path, sound: np.ndarray) -> None:
    """Save samples between -1 and 1."""
    with open_binary_output(path) as file, wave.open(file, "wb") as output:
        output.setparams((1, 2, RATE, len(sound), "NONE", ""))
        output.writeframes((sound.clip(-1, 1) * 32767).astype("<i2").tobytes())


def write_talks(
    manifest: Path, sentences: Sequence[str], count: int, rng: np.random.Generator, stress: bool
) -> None:
    """Write talks of sentences drawn at random, so that their words tell nothing of the summary."""
    rows = []
    for number in range(count):
        said = [sentences[index] for index in rng.choice(len(sentences), SENTENCES, replace=False)]
        keys = rng.choice(SENTENCES, KEYS, replace=False).tolist()
        sound, cues = _talk(said, keys if stress else [], rng)
        stem = f"{manifest.stem}-{number}"
        write_wave(manifest.with_name(f"{stem}.wav"), sound)
        write_output(manifest.with_name(f"{stem}.json"), write_whisper(cues))
        summary = "".join(said[key] for key in keys)
        rows.append({"audio": f"{stem}.wav", "transcript": f"{stem}.json", "summary": summary})
    write_output(manifest, map(dump_row, rows))


def _talk(
    said: list[str], stressed: list[int], rng: np.random.Generator
) -> tuple[np.ndarray, list[Cue]]:
    """Two speakers take half each. They differ from each other by more than the stress."""
    voices = [(rng.uniform(100, 130), rng.uniform(0.02, 0.08)), (rng.uniform(190, 240), 0.04)]
    rng.shuffle(voices)
    pieces, cues, time = [], [], 0.0
    for index, sentence in enumerate(said):
        pitch, loudness = voices[speaker := 2 * index // len(said)]
        pitch *= rng.lognormal(0, 0.05) * (_STRESS["pitch"] if index in stressed else 1)
        loudness *= rng.lognormal(0, 0.15) * (_STRESS["loudness"] if index in stressed else 1)
        pieces.append(np.concatenate(list(_syllables(len(sentence), pitch, loudness, rng))))
        cues.append(
            Cue(
                sentence,
                round(time, 3),
                round(time := time + len(pieces[-1]) / RATE, 3),
                "AB"[speaker],
            )
        )
    sound = np.concatenate(pieces)
    return sound + rng.normal(0, 0.001, len(sound)), cues


def _syllables(
    count: int, pitch: float, loudness: float, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    for _ in range(count):
        formants = _VOWELS[rng.integers(len(_VOWELS))]
        yield vowel(pitch * rng.lognormal(0, 0.08), formants, rng.uniform(0.08, 0.14), loudness)
        yield np.zeros(RATE // 20)
