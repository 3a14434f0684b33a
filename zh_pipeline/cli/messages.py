"""One-line messages on stderr, so that stdout holds results alone."""

import sys

from zh_pipeline.formats.table import printable

PROGRAM = "zh-pipeline"
CLEAR_LINE = "\r\x1b[K"


def report(message: str) -> None:
    """Print a message as one line, over any progress that is showing."""
    clear = CLEAR_LINE if sys.stderr.isatty() else ""
    print(f"{clear}{PROGRAM}: {printable(message)}", file=sys.stderr, flush=True)


def warn(message: str) -> None:
    """Report something that the user should know, and go on."""
    report(f"warning: {message}")
