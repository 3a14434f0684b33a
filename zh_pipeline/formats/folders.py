"""List the files in the folders that a user names."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TypeGuard

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.kinds import KINDS, named_kind
from zh_pipeline.formats.files import File, is_stdin, suffix_of

_NAMES_SHOWN = 5


def is_folder(file: File) -> TypeGuard[Path]:
    """Say whether `file` is the path of a folder."""
    return isinstance(file, Path) and not is_stdin(file) and file.is_dir()


def list_files(
    paths: Iterable[Path], warn: Callable[[str], None], also: Collection[str] = ()
) -> list[Path]:
    """Replace each folder by its documents, and warn of the files in it that are none.

    `also` names further kinds or suffixes to take.
    """
    files = []
    for path in paths:
        if not is_folder(path):
            files.append(path)
            continue
        found = files_in(path)
        known = {f for f in found if named_kind(f) in (*KINDS, *also) or suffix_of(f) in also}
        if others := [str(file.relative_to(path)) for file in found if file not in known]:
            listed = ", ".join(others[:_NAMES_SHOWN]) + ", ..." * (len(others) > _NAMES_SHOWN)
            if not known:
                raise InputError(f"{path}: no file has the suffix of a document: {listed}")
            warn(f"{path}: left out {len(others):,} with no suffix of a document: {listed}")
        files += [file for file in found if file in known]
    return files


def files_in(folder: Path) -> list[Path]:
    """List a folder at any depth, `ch2` before `ch10`, less hidden files and Office's locks."""

    def fail(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}") from error

    files, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:  # a link may lead in a circle
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        paths = (Path(parent, name) for name in names if not _is_hidden(name))
        files += [path for path in paths if path.is_file() or not path.exists()]
    if not files:
        raise InputError(f"{folder}: the folder is empty")
    return sorted(files, key=_natural_order)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _natural_order(path: Path) -> tuple[list[tuple[int, str]], Path]:
    runs = re.findall(r"([0-9]*)([^0-9]*)", path.as_posix())
    return [(int(digits or 0), text) for digits, text in runs], path
