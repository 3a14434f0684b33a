"""Pair the files of two folders by their names."""

import re
from pathlib import Path, PurePath

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.kinds import named_kind
from zh_pipeline.formats.files import File, plain_name
from zh_pipeline.formats.folders import files_in

_LANGUAGE_SUFFIX = re.compile(
    r"(?:^|[._\- ])(?:(?:zh|zho|en|eng|vi|vie)(?:[_-](?:han[st]|tw|cn|hk|us|gb|uk|vn))*"
    r"|ch[st]|cn|tw|vn|chinese|english|vietnamese)$|[._\- ]?[中英越]文版?$"
)


def pair_folders(zh: Path, other: Path) -> tuple[list[tuple[str, Path, Path]], list[Path]]:
    """Pair files by name, less a language suffix. Return the pairs and the files left over."""
    zh_files, other_files = _files_by_name(zh), _files_by_name(other)
    pairs = [
        (shared_name(path.relative_to(zh)), path, other_files[key])
        for key, path in zh_files.items()
        if key in other_files
    ]
    unpaired = [path for key, path in zh_files.items() if key not in other_files]
    return pairs, unpaired + [path for key, path in other_files.items() if key not in zh_files]


def shared_name(path: PurePath) -> str:
    """Return what a file's name has in common with that of its translation."""
    plain = plain_name(str(path))
    name = (plain.with_suffix("") if named_kind(str(path)) else plain).as_posix()
    suffix = _LANGUAGE_SUFFIX.search(name.lower())
    return name[: suffix.start()] if suffix else name


def pair_name(file: File) -> str:
    """Name the pair that a file is the Chinese side of, or the whole of."""
    plain = plain_name(file)
    return shared_name(PurePath(plain.name)) or plain.stem


def _files_by_name(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in files_in(folder):
        name = shared_name(path.relative_to(folder)).casefold()
        if (twin := files.setdefault(name, path)) != path:
            raise InputError(f"{twin}, {path}: one name twice; give each language its own folder")
    return files
