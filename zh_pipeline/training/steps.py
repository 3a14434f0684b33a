"""Run workflow steps as commands."""

import sys
from collections.abc import Callable

import typer

from zh_pipeline.errors import InputError


def run_steps(*steps: Callable[..., None]) -> None:
    """Run the step that the command line names. Bad input gets one line and a non-zero exit."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    for step in steps:
        app.command()(step)
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
