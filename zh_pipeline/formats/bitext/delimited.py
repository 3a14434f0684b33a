"""Write rows as TSV, which has no quoting."""

import re
from collections.abc import Iterable

from zh_pipeline.formats.documents.delimited import guarded


def tsv_line(cells: Iterable[object]) -> str:
    """Join cells. One that a spreadsheet would run gets an apostrophe, which reading drops."""
    return "\t".join(guarded(re.sub(r"[\t\r\n]+", " ", str(cell))) for cell in cells) + "\n"
