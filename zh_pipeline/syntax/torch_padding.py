"""Move between sentences laid end to end and a padded grid, in steps that ONNX can follow."""

import torch
from torch import Tensor


class Padding:
    """The grid for sentences of these lengths: a row a sentence, or a column if `time_first`."""

    def __init__(self, lengths: Tensor, reverse: bool = False, time_first: bool = False) -> None:
        steps = torch.arange(lengths.max())  # type: ignore[call-overload]
        ends = lengths.cumsum(0)[:, None]
        self.mask = steps < lengths[:, None]
        self._items = (ends - 1 - steps if reverse else ends - lengths[:, None] + steps) * self.mask
        rows, columns = self.mask.nonzero().unbind(1)
        if reverse:
            columns = lengths[rows] - 1 - columns
        if time_first:
            self._items = self._items.T
            rows, columns = columns, rows
        self._cells = rows * self._items.shape[1] + columns

    def pad(self, items: Tensor) -> Tensor:
        """Fill the grid. Cells past a sentence's end hold arbitrary items."""
        picked = items.index_select(0, self._items.flatten())
        return picked.view(*self._items.shape, *items.shape[1:])

    def unpad(self, grid: Tensor) -> Tensor:
        """Lay the grid's sentences end to end again."""
        return grid.flatten(0, 1).index_select(0, self._cells)
