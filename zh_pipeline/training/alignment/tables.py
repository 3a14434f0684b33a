"""What the steps of the bilingual workflows share: options, and printing their figures."""

from pathlib import Path
from typing import Annotated

import srsly
import typer

from zh_pipeline.formats.table import format_table

Corpora = Annotated[Path, typer.Option(envvar="ZH_PIPELINE_CORPORA", exists=True, file_okay=False)]
LABSE = "sentence-transformers/LaBSE"


def report(tables: dict[str, dict[str, dict[str, float]]], output: Path) -> None:
    """Print each table of named rows, and save them all as JSON."""
    for title, rows in tables.items():
        header = [title, *next(iter(rows.values()))]
        body = [[name, *(f"{round(v, 1):g}" for v in row.values())] for name, row in rows.items()]
        print(format_table([header, *body], right=range(1, len(header))))
    srsly.write_json(made(output), tables)


def made(path: Path) -> Path:
    """Make the folder of a file that is about to be written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
