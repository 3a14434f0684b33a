"""The transition parser's workflow steps: `python -m zh_pipeline.training.transition STEP`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline import BUNDLED_PIPELINE
from zh_pipeline.runtime.extras import require
from zh_pipeline.training.steps import run_steps
from zh_pipeline.training.transition.fetch import fetch_sinica
from zh_pipeline.training.transition.sinica import NOTICE, convert_sinica
from zh_pipeline.training.transition.table import table


def forget_labels(output: Path, pipeline: Path = BUNDLED_PIPELINE) -> None:
    """Copy a pipeline's weights less its labels, as the `start_from` of another scheme."""
    require("zh_pipeline.training.transition.fresh_labels", "train").forget_labels(output, pipeline)


def assemble(
    trained: Path,
    calibration: Path,
    output: Path,
    tagger: Annotated[Path | None, typer.Option(help="Default: the bundled pipeline.")] = None,
    standby: Annotated[bool, typer.Option(help="Run it only for --beam or --n-best.")] = False,
    sinica: Annotated[bool, typer.Option(help="Put it under the Sinica sample's licence.")] = False,
) -> None:
    """Export a trained transition parser, behind an exported segmenter and tagger."""
    require("zh_pipeline.training.transition.assemble", "train").assemble(
        trained, calibration, output, tagger, standby, sinica
    )
    if sinica:
        print(NOTICE, file=sys.stderr)


if __name__ == "__main__":
    run_steps(fetch_sinica, convert_sinica, forget_labels, assemble, table)
