"""Pseudo-projective trees (Nivre and Nilsson, 2005): lift crossing arcs, and lower them again.

A lifted word's relation names its true head's relation too. A root is its own head.
"""

from collections import deque
from collections.abc import Sequence

LIFTED = "||"


def lift(heads: Sequence[int], relations: Sequence[str]) -> tuple[list[int], list[str]]:
    """Give a projective tree, by moving the shortest crossing arc up a level until none is left."""
    new_heads, new_relations = list(heads), list(relations)
    while not is_projective(new_heads):
        crossing = (word for word in range(len(heads)) if _crosses(new_heads, word))
        word = min(crossing, key=lambda word: abs(new_heads[word] - word))
        new_heads[word] = new_heads[new_heads[word]]
        new_relations[word] = f"{relations[word]}{LIFTED}{relations[heads[word]]}"
    return new_heads, new_relations


def lower(heads: Sequence[int], relations: Sequence[str]) -> tuple[list[int], list[str]]:
    """Hang each lifted word on the nearest word under its head that has the named relation."""
    new_heads, plain = list(heads), [relation.partition(LIFTED)[0] for relation in relations]
    children: list[list[int]] = [[] for _ in heads]
    for word, head in enumerate(heads):
        children[head] += [word] * (head != word)
    for word, relation in enumerate(relations):
        wanted = relation.partition(LIFTED)[2]
        queue = deque(children[new_heads[word]] if wanted else ())
        while queue:
            if (other := queue.popleft()) == word:
                continue
            if plain[other] == wanted:
                children[new_heads[word]].remove(word)
                children[other].append(word)
                new_heads[word] = other
                break
            queue += children[other]
    return new_heads, plain


def is_projective(heads: Sequence[int]) -> bool:
    """Say whether no two arcs cross, counting one from the left edge to the root."""
    arcs = sorted((-1, -w) if h == w else (min(w, h), -max(w, h)) for w, h in enumerate(heads))
    open_ends: list[int] = []
    for first, negated_last in arcs:
        while open_ends and open_ends[-1] <= first:
            open_ends.pop()
        if open_ends and -negated_last > open_ends[-1]:
            return False
        open_ends.append(-negated_last)
    return True


def _crosses(heads: Sequence[int], word: int) -> bool:
    head = heads[word]
    for between in range(min(word, head) + 1, max(word, head)):
        while between not in (head, heads[between]):
            between = heads[between]
        if between != head:
            return True
    return False
