"""Pitch, energy, formants and spectral peak, a hundred times a second."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from zh_pipeline.runtime.extras import require
from zh_pipeline.speech.audio import RATE

FRAMES_A_SECOND = 100
TRACKS = ("pitch", "energy", "f1", "f2", "f3", "peak")
BLOCK_SECONDS = 60
_PITCH_FLOOR, _PITCH_CEILING = 75, 500
_SHORTEST = RATE // 10  # samples; Praat refuses less than a few periods
_WINDOW = 512  # samples, for the spectrum
_SILENCE_DB = 10  # Praat takes full scale for 94 dB


def tracks_of(blocks: Iterable[tuple[float, np.ndarray]]) -> np.ndarray:
    """Give a row for each frame of the blocks, with a column for each of `TRACKS`.

    Energy is in decibels and the rest in hertz. Where there is no voice only energy has a value,
    and in silence nothing has: the rest is NaN.
    """
    pieces, done = [np.empty((0, len(TRACKS)), np.float32)], 0
    for start, samples in blocks:
        end = round((start + len(samples) / RATE) * FRAMES_A_SECOND)
        pieces.append(_measure(samples, (np.arange(done, end) + 0.5) / FRAMES_A_SECOND - start))
        done = end
    return np.concatenate(pieces)


def _measure(samples: np.ndarray, times: np.ndarray) -> np.ndarray:
    rows = np.full((len(times), len(TRACKS)), np.nan, np.float32)
    if len(samples) < _SHORTEST or not samples.any():
        return rows
    praat, step = require("parselmouth", "speech"), 1 / FRAMES_A_SECOND
    sound = praat.Sound(samples.astype(float), RATE)
    pitch = sound.to_pitch_ac(step, _PITCH_FLOOR, pitch_ceiling=_PITCH_CEILING)
    intensity = sound.to_intensity(100, step)
    energy = _at(times, intensity, intensity.values[0])
    rows[:, 1] = np.where(energy > _SILENCE_DB, energy, np.nan)
    frequencies = _at(times, pitch, pitch.selected_array["frequency"])
    voiced = np.flatnonzero(frequencies > 0)
    rows[voiced, 0] = frequencies[voiced]
    formants = sound.to_formant_burg(step)
    for number in (1, 2, 3):
        values = praat.praat.call(formants, "To Matrix", number).values[0]
        rows[voiced, 1 + number] = _at(times[voiced], formants, np.where(values, values, np.nan))
    rows[voiced, 5] = _peaks(samples, times[voiced])
    return rows


def _at(times: np.ndarray, track: Any, values: np.ndarray) -> np.ndarray:
    """Read a Praat track at its nearest frames."""
    return values.take(np.rint((times - track.x1) / track.dx).astype(int), mode="clip")


def _peaks(samples: np.ndarray, times: np.ndarray) -> np.ndarray:
    """The frequency at which each frame's spectrum is strongest."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)
    frames = windows[((times * RATE).astype(int) - _WINDOW // 2).clip(0, len(windows) - 1)]
    frames = (frames - frames.mean(axis=1, keepdims=True)) * np.hanning(_WINDOW).astype(np.float32)
    return np.abs(np.fft.rfft(frames)).argmax(axis=1) * RATE / _WINDOW
