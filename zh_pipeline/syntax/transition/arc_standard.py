"""The arc-standard system and its oracle. Import this late: numba is slow to load.

A state is a row of `nodes`: the item on top of the stack, and links to the rest. States share
their past, so a transition costs one row however long the sentence or wide the beam.

A word takes all its left dependents before any right one. Each projective tree then has exactly
one derivation, so a beam holds no tree twice and the trees' probabilities sum to one.
"""

import numpy as np
from numba import njit

from zh_pipeline.runtime.jit import compiled
from zh_pipeline.syntax.transition.items import (
    FIRST_WORD,
    ITEM_COLUMNS,
    LEFT,
    N_DEPENDENTS,
    RIGHT,
    ROOT_WORD,
    WORD,
)

# Action 0 shifts; 2r + 1 is a left arc of relation r, and 2r + 2 a right one. Relation 0 is ROOT.
SHIFT, ATTACH_ROOT = 0, 2
BELOW, NEXT, END, PREVIOUS, ACTION = range(ITEM_COLUMNS, ITEM_COLUMNS + 5)


def start(lengths: np.ndarray, derivations: int = 1) -> np.ndarray:
    """Make room for so many derivations of each sentence. Row 0 is "no item"; row i + 1 opens i."""
    nodes = np.zeros((1 + len(lengths) + 2 * derivations * lengths.sum(), ACTION + 1), np.int32)
    opening = nodes[1 : 1 + len(lengths)]
    opening[:, WORD], opening[:, END] = ROOT_WORD, FIRST_WORD + lengths.cumsum()
    opening[:, NEXT] = opening[:, END] - lengths
    return nodes


def has_choice(nodes: np.ndarray, states: np.ndarray) -> np.ndarray:
    """Flag the states with two words on the stack. Any other has one legal action."""
    return nodes[nodes[states, BELOW], WORD] >= FIRST_WORD


@compiled()
def describe(nodes: np.ndarray, states: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give a network its inputs: the distinct items, and each state's top 3 and next 3 words."""
    rows = np.zeros((len(states), 6), np.int64)
    items = np.zeros((3 * len(states), ITEM_COLUMNS), np.int64)
    places = {np.int64(-1): 0}
    for i, state in enumerate(states):
        node = np.int64(state)
        for depth in range(3):
            if node not in places:
                place = len(places) - 1
                places[node] = place
                _copy(nodes[node], items[place])
            rows[i, depth], node = places[node], np.int64(nodes[node, BELOW])
            if nodes[state, NEXT] + depth < nodes[state, END]:
                rows[i, 3 + depth] = nodes[state, NEXT] + depth
    return items[: len(places) - 1], rows


@compiled()
def legal_actions(nodes: np.ndarray, states: np.ndarray, n_actions: int) -> np.ndarray:
    """Flag each state's legal actions. Every one of them leads to a tree with one root."""
    legal = np.zeros((len(states), n_actions), np.bool_)
    for i, state in enumerate(states):
        top = nodes[state]
        second = nodes[top[BELOW], WORD]
        legal[i, SHIFT] = top[NEXT] < top[END]
        legal[i, ATTACH_ROOT] = second == ROOT_WORD and top[NEXT] == top[END]
        if second >= FIRST_WORD:
            legal[i, 3::2] = top[RIGHT] == 0
            legal[i, 4::2] = True
    return legal


@compiled()
def advance(nodes: np.ndarray, states: np.ndarray, actions: np.ndarray, free: int) -> None:
    """Take an action in each state, and write the new states from row `free` on."""
    for i in range(len(states)):
        _apply(nodes, states[i], actions[i], free + i)


@compiled()
def follow_oracle(
    nodes: np.ndarray, heads: np.ndarray, relations: np.ndarray, lengths: np.ndarray
) -> None:
    """Fill `nodes` with the derivation of each projective tree. A root is its own head."""
    waiting = np.zeros(len(heads), np.int64)
    for word, head in enumerate(heads):
        waiting[head] += head != word
    free = 1 + len(lengths)
    for sentence, length in enumerate(lengths):
        state = 1 + sentence
        for _ in range(2 * length):
            top = nodes[state, WORD] - FIRST_WORD
            second = nodes[nodes[state, BELOW], WORD] - FIRST_WORD
            if second >= 0 and heads[second] == top:
                action = 2 * relations[second] + 1
                waiting[top] -= 1
            elif second >= 0 and heads[top] == second and not waiting[top]:
                action = 2 * relations[top] + 2
                waiting[second] -= 1
            elif nodes[state, NEXT] < nodes[state, END]:
                action = SHIFT
            elif second < 0:
                action = ATTACH_ROOT
            else:
                raise ValueError("the tree is not projective")
            _apply(nodes, state, action, free)
            state, free = free, free + 1


@compiled()
def read_tree(nodes: np.ndarray, state: int, length: int) -> np.ndarray:
    """Give the heads, counted within the sentence, and the relations of a finished state."""
    tree = np.zeros((2, length), np.int64)
    first = nodes[state, END] - length
    for _ in range(2 * length):
        action, state = nodes[state, ACTION], nodes[state, PREVIOUS]
        if action != SHIFT:
            top, second = nodes[state, WORD] - first, nodes[nodes[state, BELOW], WORD] - first
            word, head = (second, top) if action % 2 else (top, second)
            tree[0, word] = word if action == ATTACH_ROOT else head
            tree[1, word] = (action - 1) // 2
    return tree


@njit
def _apply(nodes: np.ndarray, state: int, action: int, target: int) -> None:
    top, new = nodes[state], nodes[target]
    if action == SHIFT:
        new[WORD], new[BELOW] = top[NEXT], state
    else:
        second = nodes[top[BELOW]]
        head, dependent, side = (top, second, LEFT) if action % 2 else (second, top, RIGHT)
        _copy(head, new)
        for at, value in (
            (side, dependent[WORD]),
            (side + N_DEPENDENTS, np.int32(action + 1 >> 1)),
        ):
            new[at], new[at + 1], new[at + 2] = value, head[at], dependent[at]
        new[BELOW] = second[BELOW]
    new[NEXT], new[END] = top[NEXT] + (action == SHIFT), top[END]
    new[PREVIOUS], new[ACTION] = state, action


@njit(inline="always")
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for column in range(ITEM_COLUMNS):  # assigning a slice takes seconds to compile
        target[column] = source[column]
