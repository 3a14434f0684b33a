"""Describe what a run does, so that a resumed one can be held to the same."""

import hashlib
import importlib.util
import os
from functools import partial
from pathlib import Path
from typing import Any

from zh_pipeline import __version__
from zh_pipeline.formats.folders import files_in

_MAY_NAME_A_FOLDER = ("model", "encoder", "whisper")


def describe(*functions: Any) -> dict[str, str]:
    """List the functions and the arguments bound to them. Files count by their content."""
    found = {"version": __version__}
    for function in functions:
        arguments: dict[str, Any] = {}
        if isinstance(function, partial):
            arguments = {f"argument {n}": value for n, value in enumerate(function.args, 1)}
            arguments, function = arguments | function.keywords, function.func
        found[f"{function.__name__} command"] = function.__module__
        found |= {f"{function.__name__} {k}": _described(k, v) for k, v in arguments.items()}
    return found


def portable(start: partial) -> partial:
    """Make the paths among its arguments absolute, for workers that start in another folder."""
    keywords = {name: _absolute(name, value) for name, value in start.keywords.items()}
    return partial(start.func, *start.args, **keywords)


def _absolute(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_absolute(name, item) for item in value]
    if isinstance(value, str) and name in _MAY_NAME_A_FOLDER and os.path.isdir(value):
        return os.path.abspath(value)
    return value.absolute() if isinstance(value, Path) else value


def _described(name: str, value: Any) -> str:
    if isinstance(value, str) and name in _MAY_NAME_A_FOLDER:
        value = _folder_named(value) or value
    if isinstance(value, Path):
        return _content_digest(value)
    if isinstance(value, list):
        return repr([_described(name, item) for item in value])
    if isinstance(value, partial):
        return repr(describe(value))
    return getattr(value, "__qualname__", None) or repr(value)


def _folder_named(name: str) -> Path | None:
    package = importlib.util.find_spec(name) if name.isidentifier() else None
    if package and package.origin:
        return Path(package.origin).parent
    return Path(name) if os.path.isdir(name) else None


def _content_digest(path: Path) -> str:
    digest = hashlib.sha256()
    for file in files_in(path) if path.is_dir() else [path]:
        if "__pycache__" not in file.parts:
            with file.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return f"sha256:{digest.hexdigest()}"
