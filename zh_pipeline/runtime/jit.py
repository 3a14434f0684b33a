"""Compile loops with numba. Import this late: numba is slow to load."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(kind: Any = numba.njit, **options: bool) -> Callable[[Callable[..., Any]], Any]:
    """Like `numba.njit(cache=True)`, which refuses to run where no cache folder is writable."""

    def compile_function(function: Callable[..., Any]) -> Any:
        try:
            return kind(cache=True, **options)(function)
        except RuntimeError:
            return kind(**options)(function)

    return compile_function
