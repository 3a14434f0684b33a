"""The entry point: find the commands, run one, and turn each failure into one line."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from zh_pipeline import __version__
from zh_pipeline.cli import commands
from zh_pipeline.cli.messages import PROGRAM, report
from zh_pipeline.errors import InputError


def main() -> None:
    """Run the command line of this process, and exit with its status."""
    # Exiting through Python lets an unfinished output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    gc.set_threshold(50_000)  # imports make many objects and no garbage
    try:
        sys.exit(run(sys.argv[1:]))
    finally:
        gc.freeze()  # spares the collection at exit, a fifth of a short run
        try:
            sys.stdout.flush()
        except OSError:  # the reader has gone, as `head` does: stop Python from trying again
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    app = _build_app(arguments[0] if arguments else None)
    try:
        status = app(list(arguments) or ["--help"], prog_name=PROGRAM, standalone_mode=False)
    except typer.TyperException as error:
        report(f"error: {' '.join(error.format_message().split())} (see --help)")
        return error.exit_code
    except InputError as error:
        report(f"error: {error}")
        return 1
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        report(f"error: {place}{error.strerror or error}")
        return 1
    except MemoryError:
        report("error: out of memory; give the input in parts")
        return 1
    return status if isinstance(status, int) else 0


def _build_app(command: str | None) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_global_options)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [command] if command in names else names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        function = getattr(module, name)
        app.command(name, short_help=(function.__doc__ or "").partition("\n")[0])(function)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(PROGRAM, __version__)
        raise typer.Exit


def _global_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Parse, summarize and align Chinese text, Traditional or Simplified, offline."""
