"""Measure how well one side of a phrase pair is accounted for by the other."""

import numpy as np

from zh_pipeline.runtime.jit import compiled

_CHANCE, _EVIDENCE, _LIKENESS = range(3)
_VIEWS = 6  # of a token: each table inside the facing phrase, and outside it
_NEAR = 6  # tokens: the phrase's first and last, and two more beyond each
_OF_PHRASE = 18
MEASURES = _NEAR * _VIEWS + _OF_PHRASE


@compiled(fastmath=True)
def measure_side(
    tables: np.ndarray,
    spans: np.ndarray,
    weights: np.ndarray,
    is_exact: np.ndarray,
    heads: np.ndarray,
    tree: np.ndarray,
) -> np.ndarray:
    """Return `MEASURES` numbers for each row of (start, end, facing start, facing end).

    `tables` holds link chances, evidence and likeness, with this side's tokens as rows. A token
    counts by its weight, and one that `is_exact`, a name or a number, should have its match.
    """
    size = tables.shape[1]
    before, after = _running(tables)
    linked = (weights * before[_CHANCE, :, -1]).sum() / (weights.sum() + 1)
    known = (weights * before[_EVIDENCE, :, -1]).sum() / (weights.sum() + 1)
    result = np.zeros((len(spans), MEASURES), np.float32)
    views = np.zeros(_VIEWS, np.float32)
    for pair in range(len(spans)):
        start, end, low, high = spans[pair].astype(np.int64)
        row = result[pair]
        mass = inside = outside = evidence = elsewhere = unmatched = likeness = worst_leak = 0.0
        least_inside = least_evidence = 1.5
        roots = strays = 0
        for token in range(max(0, start - 2), min(size, end + 2)):
            for table in range(3):
                value = 0.0
                if table == _CHANCE:
                    value = before[table, token, high] - before[table, token, low]
                    views[1] = before[table, token, -1] - value
                else:
                    for column in range(low, high):
                        value = max(value, tables[table, token, column])
                    views[2 * table + 1] = max(before[table, token, low], after[table, token, high])
                views[2 * table] = value
            for place, near in enumerate((start - 2, start - 1, start, end - 1, end, end + 1)):
                if near == token:
                    for view in range(_VIEWS):
                        row[_OF_PHRASE + place * _VIEWS + view] = views[view]
            if start <= token < end:
                weight, support = weights[token], max(views[2], views[4])
                mass += weight
                inside += weight * min(views[0], 1.0)
                outside += weight * views[1]
                evidence += weight * support
                elsewhere += weight * max(0.0, max(views[3], views[5]) - support)
                unmatched += is_exact[token] * max(0.0, 1 - 2 * support)
                likeness, worst_leak = max(likeness, views[4]), max(worst_leak, views[1])
                if weight == 1:
                    least_inside = min(least_inside, views[0])
                    least_evidence = min(least_evidence, support)
                roots += not start <= heads[token] < end or heads[token] == token
        for token in range(size):
            strays += (
                start <= heads[token] < end and not start <= token < end and weights[token] > 0
            )
        kind = tree[start, end - start] if end - start < tree.shape[1] else 0
        share = 1 / (mass + 0.1)
        row[0], row[1], row[2] = np.log(end - start) / 2, mass / 5, inside * share
        row[3], row[4], row[5] = outside, (mass - inside) / 2, evidence * share
        row[6], row[7], row[8], row[9] = elsewhere, unmatched, likeness, worst_leak
        row[10], row[11], row[12], row[13] = least_inside, least_evidence, roots / 3, strays / 3
        row[14], row[15], row[16], row[17] = kind == 1, kind == 2, linked, known
    return result


@compiled(fastmath=True)
def _running(tables: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Give what lies before each column, and from it on: the sum of chances, else the greatest."""
    count, rows, columns = tables.shape
    before = np.zeros((count, rows, columns + 1), np.float32)
    after = np.zeros((count, rows, columns + 1), np.float32)
    for table in range(count):
        for row in range(rows):
            for column in range(columns):
                so_far, value = before[table, row, column], tables[table, row, column]
                total = so_far + value if table == _CHANCE else max(so_far, value)
                before[table, row, column + 1] = total
                back = columns - 1 - column
                after[table, row, back] = max(after[table, row, back + 1], tables[table, row, back])
    return before, after
