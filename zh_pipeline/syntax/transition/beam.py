"""Greedy and beam search over many sentences at once. Import this late: numba is slow to load."""

from collections.abc import Callable, Iterator

import numpy as np
from numba import njit

from zh_pipeline.runtime.jit import compiled
from zh_pipeline.syntax.transition import arc_standard as system
from zh_pipeline.syntax.transition.search_settings import Search

ScoreActions = Callable[[np.ndarray, np.ndarray], np.ndarray]
Candidates = Iterator[tuple[float, np.ndarray]]


def search_trees(
    score: ScoreActions, lengths: np.ndarray, n_actions: int, search: Search
) -> list[Candidates]:
    """Give each sentence's trees, best first: a log probability, and heads and relations.

    The greedy tree is always among them, and so may come twice.
    """
    run = _Run(score, lengths, n_actions, search.beam + (search.beam > 1))
    floors = np.full(len(lengths), -np.inf)
    found = run.finish(1, 1, floors)
    if search.beam > 1:
        # Totals only fall, so a hypothesis already below the greedy tree can never be the best.
        if (search.n_best or 1) == 1:
            floors[found[0]] = found[2]
        wider = run.finish(search.beam, search.branching, floors)
        found = [np.concatenate(pair) for pair in zip(found, wider, strict=True)]
    order = np.lexsort((-found[2], found[0]))
    sentences, states, totals = (column[order].tolist() for column in found)
    bounds = np.searchsorted(sentences, np.arange(len(lengths) + 1)).tolist()

    def trees(sentence: int) -> Candidates:
        for i in range(bounds[sentence], bounds[sentence + 1]):
            yield totals[i], system.read_tree(run.nodes, states[i], lengths[sentence])

    return [trees(sentence) for sentence in range(len(lengths))]


class _Run:
    """The states that one or more searches of the same sentences have reached."""

    def __init__(
        self, score: ScoreActions, lengths: np.ndarray, n_actions: int, derivations: int
    ) -> None:
        self.score, self.lengths, self.n_actions = score, lengths, n_actions
        self.nodes, self.free = system.start(lengths, derivations), 1 + len(lengths)

    def finish(self, beam: int, branching: int, floors: np.ndarray) -> list[np.ndarray]:
        """Give the sentence, state and total of each finished hypothesis above its floor."""
        sentences = np.arange(len(self.lengths))
        states, totals = sentences + 1, np.zeros(len(sentences))
        finished = []
        for step in range(1, 2 * self.lengths.max() + 1):
            scores = np.zeros((len(states), self.n_actions), np.float32)
            if (undecided := system.has_choice(self.nodes, states)).any():
                inputs = system.describe(self.nodes, states[undecided])
                scores[undecided] = self.score(*inputs) if beam == 1 else self._score_once(*inputs)
            legal = system.legal_actions(self.nodes, states, self.n_actions)
            actions, gains = _best_actions(scores, legal, branching)
            candidates = totals[:, None] + gains
            parents, choices = _best_candidates(candidates, sentences, floors, beam)
            system.advance(self.nodes, states[parents], actions[parents, choices], self.free)
            sentences, totals = sentences[parents], candidates[parents, choices]
            states = self.free + np.arange(len(parents))
            self.free += len(parents)

            done = 2 * self.lengths[sentences] == step
            finished.append((sentences[done], states[done], totals[done]))
            sentences, states, totals = sentences[~done], states[~done], totals[~done]
            if not len(states):
                break
        return [np.concatenate(column) for column in zip(*finished, strict=True)]

    def _score_once(self, items: np.ndarray, states: np.ndarray) -> np.ndarray:
        """Score look-alikes once: hypotheses often differ only deeper than a network sees."""
        items, places = _distinct_rows(items)
        states[:, :3] = places[states[:, :3]]
        states, places = _distinct_rows(states)
        return self.score(items, states)[places]


def _distinct_rows(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    as_bytes = table.view(f"V{table.strides[0]}").ravel()  # far faster than `unique(axis=0)`
    _, firsts, places = np.unique(as_bytes, return_index=True, return_inverse=True)
    return table[firsts], places


@compiled()
def _best_actions(
    scores: np.ndarray, legal: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Give each state's best legal actions and their log probabilities, best first."""
    actions = np.zeros((len(scores), count), np.int64)
    gains = np.full((len(scores), count), -np.inf)
    for i in range(len(scores)):
        for action in range(scores.shape[1]):
            if legal[i, action] and scores[i, action] > gains[i, -1]:
                _insert(gains[i], actions[i], scores[i, action], action)
        best, total = gains[i, 0], 0.0
        for action in range(scores.shape[1]):
            if legal[i, action]:
                total += np.exp(np.float32(scores[i, action] - best))
        for k in range(count):
            gains[i, k] -= best + np.log(total)
    return actions, gains


@compiled()
def _best_candidates(
    totals: np.ndarray, sentences: np.ndarray, floors: np.ndarray, beam: int
) -> tuple[np.ndarray, np.ndarray]:
    """Give the row and column of each sentence's best totals. A sentence's rows are adjacent."""
    count, n_kept = totals.shape[1], 0
    kept = np.zeros(totals.size, np.int64)
    best, cells = np.full(beam, -np.inf), np.zeros(beam, np.int64)
    for i, sentence in enumerate(sentences):
        for k in range(count):
            if totals[i, k] > max(best[-1], floors[sentence]):
                _insert(best, cells, totals[i, k], i * count + k)
        if i + 1 == len(sentences) or sentences[i + 1] != sentence:
            for k in range(beam):
                if best[k] > -np.inf:
                    kept[n_kept], best[k], n_kept = cells[k], -np.inf, n_kept + 1
    return kept[:n_kept] // count, kept[:n_kept] % count


@njit(inline="always")
def _insert(scores: np.ndarray, items: np.ndarray, score: float, item: int) -> None:
    """Put an item in its place in a descending list, whose last one drops out."""
    at = len(scores) - 1
    while at and scores[at - 1] < score:
        scores[at], items[at] = scores[at - 1], items[at - 1]
        at -= 1
    scores[at], items[at] = score, item
