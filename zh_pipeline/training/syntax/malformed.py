"""Report and count the trees that a conversion leaves out."""

import sys

from zh_pipeline.errors import InputError


class MalformedTrees:
    """Prints each fault as it is met. As a string, it gives their number."""

    def __init__(self) -> None:
        self.count = 0

    def report(self, error: InputError) -> None:
        """Note one tree. The error names its file and line."""
        self.count += 1
        print(f"left out: {error}", file=sys.stderr)

    def __str__(self) -> str:
        return f"{self.count:,} malformed tree{'' if self.count == 1 else 's'} left out"
