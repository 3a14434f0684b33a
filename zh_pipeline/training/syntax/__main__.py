"""The parser's workflow steps: `python -m zh_pipeline.training.syntax STEP`."""

from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline.runtime.extras import require
from zh_pipeline.training.steps import run_steps
from zh_pipeline.training.syntax.convert import convert
from zh_pipeline.training.syntax.sample_text import sample_text
from zh_pipeline.training.syntax.vietnamese import vietnamese_text, vietnamese_word_lists
from zh_pipeline.training.syntax.word_lists import build_word_lists


def choose_sentences(
    folder: Path,
    output: Path,
    held_out: Annotated[list[Path], typer.Option(help="A DocBin whose sentences stay out.")],
    characters: Annotated[int, typer.Option(help="The most to take from a source.")] = 2_000_000,
    quota: Annotated[list[str] | None, typer.Option(help="SOURCE=CHARACTERS")] = None,
) -> None:
    """Choose the sentences that the teacher labels, from any folder of text."""
    quotas = {name: int(size) for name, size in (item.split("=") for item in quota or ())}
    sample_text(folder, output, held_out, characters, quotas)


def label(teacher: Path, sentences: Path, output: Path, part: int = 0, parts: int = 1) -> None:
    """Label sentences with the teacher. Each of several processes may take one part."""
    require("zh_pipeline.training.syntax.label", "train").label(
        teacher, sentences, output, part, parts
    )


def export(
    trained: Path,
    calibration: Path,
    output: Path,
    card: Path | None = None,
    int8: Annotated[bool, typer.Option(help="A BERT loses accuracy in int8.")] = True,
) -> None:
    """Export a trained pipeline to ONNX, calibrated on a DocBin."""
    require("zh_pipeline.training.syntax.export", "train").export(
        trained, calibration, output, card, int8
    )


if __name__ == "__main__":
    run_steps(
        convert,
        choose_sentences,
        label,
        build_word_lists,
        vietnamese_text,
        vietnamese_word_lists,
        export,
    )
