"""The paper's prosodic features of each sentence."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from zh_pipeline.speech.acoustics import BLOCK_SECONDS, FRAMES_A_SECOND, TRACKS, tracks_of
from zh_pipeline.speech.audio import Recording
from zh_pipeline.speech.transcript import Cue

_STATISTICS = ("max", "min", "mean", "range")
FEATURES = (
    *(f"{name}_{statistic}" for name in (*TRACKS, "duration") for statistic in _STATISTICS),
    "duration_total",
)
GROUPS = {
    "prosody": "",
    "pitch": "pitch",
    "energy": "energy",
    "duration": "duration",
    "formants": "f",
    "peak": "peak",
}
"""The SVM's feature groups, and how the names of their features open."""
_EXTREMES = (95, 5)  # percentiles: a tracker's true extremes are mostly its mistakes
_LEAST_SENTENCES = 5  # of a speaker, to be measured against themselves


def measure(
    recording: Recording,
    sentences: Sequence[Cue],
    advance: Callable[[float], object] = lambda seconds: None,
) -> np.ndarray:
    """Give a row of `FEATURES` for each sentence, in hertz, decibels and seconds, or NaN.

    `advance` hears of the time that the work has reached.
    """

    def blocks() -> Iterator[tuple[float, np.ndarray]]:
        for start, samples in recording.blocks(BLOCK_SECONDS):
            advance(start)
            yield start, samples

    return (
        features_of(tracks_of(blocks()), sentences) if sentences else np.empty((0, len(FEATURES)))
    )


def features_of(tracks: np.ndarray, sentences: Sequence[Cue]) -> np.ndarray:
    """Describe the frames of each sentence. Durations are those of its stretches of voice."""
    rows = []
    for sentence in sentences:
        first, last = (round(time * FRAMES_A_SECOND) for time in (sentence.start, sentence.end))
        frames = tracks[first:last]
        edges = np.flatnonzero(np.diff(np.isfinite(frames[:, 0]), prepend=False, append=False))
        durations = (edges[1::2] - edges[::2]) / FRAMES_A_SECOND
        columns = [_statistics(column[np.isfinite(column)], _EXTREMES) for column in frames.T]
        columns += [_statistics(durations, (100, 0)), [sentence.end - sentence.start]]
        rows.append(np.concatenate(columns))
    return np.array(rows)


def _statistics(values: np.ndarray, extremes: tuple[int, int]) -> list[float]:
    if not len(values):
        return [np.nan] * len(_STATISTICS)
    high, low = np.percentile(values, extremes)
    return [high, low, values.mean(), high - low]


def normalised(features: np.ndarray, speakers: Sequence[str | None] = ()) -> np.ndarray:
    """Give standard scores within each speaker, or else within the recording. NaN becomes 0."""
    scores, rows_of = _standard(features), dict[str | None, list[int]]()
    for row, speaker in enumerate(speakers):
        rows_of.setdefault(speaker, []).append(row)
    for rows in rows_of.values():
        if len(rows) >= _LEAST_SENTENCES:
            scores[rows] = _standard(features[rows])
    return scores


def _standard(features: np.ndarray) -> np.ndarray:
    known = np.isfinite(features)
    count = known.sum(axis=0).clip(1)
    centred = np.where(known, features - np.nansum(features, axis=0) / count, 0)
    return centred / (np.sqrt((centred**2).sum(axis=0) / count) + 1e-6)


def grouped(scores: np.ndarray) -> dict[str, np.ndarray]:
    """Give the columns of each of `GROUPS`."""
    return {
        group: scores[:, [name.startswith(opening) for name in FEATURES]]
        for group, opening in GROUPS.items()
    }


def named(row: np.ndarray) -> dict[str, float | None]:
    """Give one sentence's features as plain data."""
    values = [None if np.isnan(value) else round(value, 3) for value in row.tolist()]
    return dict(zip(FEATURES, values, strict=True))
