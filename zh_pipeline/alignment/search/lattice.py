"""Paths through candidate beads. A path may skip segments on either side, at a cost."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from zh_pipeline.alignment.search.band import Band
from zh_pipeline.runtime.jit import compiled

_IMPOSSIBLE = -1e30
# What a path did last. A gap may change sides often: a band has no room for one wide corner.
_BEAD, _ZH_SKIP, _OTHER_SKIP = range(3)


class Gaps(NamedTuple):
    """The score of the first skipped segment of a run, and of each further one."""

    opening: float
    extension: float


class Extents(NamedTuple):
    """For each bead, its first segment and the one after its last, on both sides."""

    zh_firsts: np.ndarray
    zh_ends: np.ndarray
    other_firsts: np.ndarray
    other_ends: np.ndarray

    def take(self, which: np.ndarray) -> "Extents":
        """Select some of the beads."""
        return Extents(*(column[which] for column in self))


@dataclass(eq=False)
class Lattice:
    """Beads as edges between the nodes of a band, in the order of the nodes where they end."""

    band: Band
    sources: np.ndarray
    targets: np.ndarray

    def take(self, which: np.ndarray) -> "Lattice":
        """Keep some of the beads."""
        return Lattice(self.band, self.sources[which], self.targets[which])

    @cached_property
    def extents(self) -> Extents:
        """The segments of each bead."""
        zh_firsts, other_firsts = self.band.positions(self.sources)
        zh_ends, other_ends = self.band.positions(self.targets)
        return Extents(zh_firsts, zh_ends, other_firsts, other_ends)

    def posteriors(self, scores: np.ndarray, gaps: Gaps) -> tuple[np.ndarray, float]:
        """Return the chance that a path takes each bead, and the log of the sum over all paths."""
        band, last = self.band, self.band.firsts[-1] - 1
        before = self._forward(scores, gaps, False)
        # The paths from a node to the end are the paths to it in the mirrored lattice.
        mirror = Band(band.highs[-1] - band.highs[::-1], band.highs[-1] - band.lows[::-1])
        order = np.argsort(last - self.sources, kind="stable")
        backward = Lattice(mirror, last - self.targets[order], last - self.sources[order])
        after = backward._forward(scores[order], gaps, False)[::-1, -1]
        total = before[-1, -1]
        paths = before[self.sources, -1] + scores + after[self.targets]
        return np.exp(np.minimum(paths - total, 0)), total

    def best_path(self, scores: np.ndarray, gaps: Gaps) -> np.ndarray:
        """Return the beads of the path with the highest score."""
        totals = self._forward(scores, gaps, True)
        node, path = len(totals) - 1, []
        row, state = len(self.band.lows) - 1, int(np.argmax(totals[-1, :3]))
        edge_starts = np.searchsorted(self.targets, np.arange(len(totals) + 1))
        firsts, lows = self.band.firsts, self.band.lows
        while node:
            if state == _BEAD:
                edges = slice(edge_starts[node], edge_starts[node + 1])
                path.append(
                    edges.start + np.argmax(totals[self.sources[edges], -1] + scores[edges])
                )
                node, steps = self.sources[path[-1]], (0.0, 0.0, 0.0)
            elif state == _ZH_SKIP:
                node += firsts[row - 1] - lows[row - 1] - firsts[row] + lows[row]
                steps = (gaps.opening, gaps.extension, gaps.opening)
            else:
                node, steps = node - 1, (gaps.opening, gaps.opening, gaps.extension)
            while firsts[row] > node:
                row -= 1
            state = int(np.argmax(totals[node, :3] + steps))
        return np.array(path[::-1], int)

    def _forward(self, scores: np.ndarray, gaps: Gaps, best_only: bool) -> np.ndarray:
        band = self.band
        return _forward(
            band.lows,
            band.highs,
            band.firsts,
            self.sources.astype(np.int32, copy=False),
            self.targets.astype(np.int32, copy=False),
            scores.astype(np.float32, copy=False),
            float(gaps.opening),
            float(gaps.extension),
            best_only,
        )


@compiled()
def _either(a: float, b: float, best_only: bool) -> float:
    high, low = max(a, b), min(a, b)
    return high if best_only or high - low > 16 else high + np.log1p(np.exp(low - high))


@compiled()
def _forward(
    lows: np.ndarray,
    highs: np.ndarray,
    firsts: np.ndarray,
    sources: np.ndarray,
    targets: np.ndarray,
    scores: np.ndarray,
    opening: float,
    extension: float,
    best_only: bool,
) -> np.ndarray:
    """Score the paths to each node: by what they did last, and in a final column all together."""
    totals = np.full((firsts[-1], 4), _IMPOSSIBLE)
    totals[0, _BEAD] = 0.0
    edge = 0
    for row in range(len(lows)):
        for column in range(lows[row], highs[row] + 1):
            node = firsts[row] + column - lows[row]
            while edge < len(targets) and targets[edge] == node:
                arrival = totals[sources[edge], -1] + scores[edge]
                totals[node, _BEAD] = _either(totals[node, _BEAD], arrival, best_only)
                edge += 1
            if row and lows[row - 1] <= column <= highs[row - 1]:
                above = firsts[row - 1] + column - lows[row - 1]
                fresh = _either(totals[above, _BEAD], totals[above, _OTHER_SKIP], best_only)
                totals[node, _ZH_SKIP] = _either(
                    fresh + opening, totals[above, _ZH_SKIP] + extension, best_only
                )
            if column > lows[row]:
                fresh = _either(totals[node - 1, _BEAD], totals[node - 1, _ZH_SKIP], best_only)
                totals[node, _OTHER_SKIP] = _either(
                    fresh + opening, totals[node - 1, _OTHER_SKIP] + extension, best_only
                )
            skipping = _either(totals[node, _ZH_SKIP], totals[node, _OTHER_SKIP], best_only)
            totals[node, -1] = _either(totals[node, _BEAD], skipping, best_only)
    return totals
