"""Progress on stderr, shown only once the work has turned out to be long."""

import sys
from time import monotonic

from zh_pipeline.cli.messages import CLEAR_LINE, report

_DELAY_SECONDS = 2.0
_TERMINAL_INTERVAL = 0.25
_LOG_INTERVAL = 10.0


class Progress:
    """Count work inside a `with` block: one changing line on a terminal, a few in a log."""

    def __init__(self, unit: str, total: int | None = None, quiet: bool = False) -> None:
        self._unit, self._total, self._quiet = unit, total, quiet
        self._done = 0
        self._started = monotonic()
        self._due: float | None = None
        self._on_screen = False

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._on_screen:
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)

    def advance(self, amount: int = 1) -> None:
        """Record that `amount` more units are done."""
        self._done += amount
        now = monotonic()
        self._due = self._due or now + _DELAY_SECONDS  # the first unit waited for models to load
        if self._quiet or now < self._due:
            return
        rate = self._done / (now - self._started)
        line = f"{self._done:,} {self._unit}, {rate:,.{0 if rate >= 10 else 1}f} a second"
        if self._total:
            line = f"{min(self._done / self._total, 1):.0%}, {line}"
        self._on_screen = sys.stderr.isatty()
        if self._on_screen:
            print(CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
        else:
            report(line)
        self._due = now + (_TERMINAL_INTERVAL if self._on_screen else _LOG_INTERVAL)
