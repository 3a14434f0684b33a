"""Read what `align` takes: two documents, two folders, or one JSONL file of pairs."""

import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from zh_pipeline.alignment.languages import ENGLISH, Language, only_language
from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.formats.text import read_text, source_name

_LANGUAGE_SUFFIX = re.compile(
    r"(?:^|[._\- ])(?:(?:zh|zho|en|eng|vi|vie)(?:[_-](?:han[st]|tw|cn|hk|us|gb|uk|vn))*"
    r"|ch[st]|cn|tw|chinese|english|vietnamese)$|[._\- ]?[中英越]文版?$"
)
_DOCUMENT_SUFFIXES = (".txt", ".md", ".docx")
_OTHER_KINDS = (".tmx", ".xlsx", ".jsonl", ".tbx", ".html", ".htm", ".xml", ".rtf")


class DocumentPair(NamedTuple):
    """Each side is a raw text, or a list of segments."""

    id: Any
    place: str
    """Names the pair in a message."""
    zh: str | list[str]
    other: str | list[str]
    language: Language | None = None
    """The one that the input declares."""


def read_document(path: Path, encoding: str | None = None) -> str:
    """Return a text file, or a Word file with one paragraph or table cell a line."""
    if path.suffix.lower() in _OTHER_KINDS:
        raise InputError(f"{path}: a document must be plain text or .docx")
    if path.suffix.lower() != ".docx":
        return read_text(path, encoding)
    import docx
    from docx.opc.exceptions import OpcError

    try:
        body = docx.Document(str(path)).element.body
    except (OpcError, zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: not a Word file, or a damaged one") from error
    return "\n\n".join(map(_paragraph_text, body.xpath(".//w:p[not(ancestor::w:txbxContent)]")))


def _paragraph_text(paragraph: Any) -> str:
    """Unlike `Paragraph.text`, this keeps tracked insertions and content controls."""
    runs = paragraph.xpath(
        ".//w:r[not(ancestor::w:del|ancestor::w:moveFrom|ancestor::w:txbxContent)]"
    )
    return "".join(run.text for run in runs)


def read_jsonl_pairs(
    path: Path, language: str | None = None, encoding: str | None = None
) -> Iterator[DocumentPair]:
    """Yield rows of `{"id", "zh", LANGUAGE}`. With no `language`, each row may have its own."""
    row = None
    for row in read_rows(path, encoding):
        found = only_language([language] if language else row.fields, row.place) or ENGLISH
        sides = row.text_or_list("zh"), row.text_or_list(found.code)
        yield DocumentPair(row.id, row.place, *sides, found)
    if row is None:
        raise InputError(f"{source_name(path)}: there are no rows")


def read_document_pairs(
    zh: Path, other: Path, encodings: tuple[str | None, str | None], warn: Callable[[str], None]
) -> Iterator[DocumentPair]:
    """Yield the pair that two files make, or those that two folders hold."""
    if zh.is_dir() != other.is_dir():
        raise InputError(f"{zh}, {other}: give two files or two folders, not one of each")
    paths = [(_name(Path(zh.name)) or zh.stem, zh, other)]
    if zh.is_dir():
        paths, unpaired = pair_folders(zh, other)
        if not paths:
            raise InputError(
                f"{zh}, {other}: no two files have the same name, less a language suffix"
            )
        for path in unpaired:
            warn(f"{path}: no file of this name on the other side")
    for name, zh_path, other_path in paths:
        place = f"{source_name(zh_path)}, {source_name(other_path)}"
        zh_text = read_document(zh_path, encodings[0])
        yield DocumentPair(name, place, zh_text, _read_translation(other_path, encodings[1]))


def _read_translation(path: Path, encoding: str | None) -> str:
    try:
        return read_document(path, encoding)
    except InputError as error:
        message = str(error).replace("--encoding", "--other-encoding")
        raise InputError(message.replace("big5, gb18030", "cp1252")) from error


def pair_folders(zh: Path, other: Path) -> tuple[list[tuple[str, Path, Path]], list[Path]]:
    """Pair files by name, less a language suffix. Return the pairs and the files left over."""
    zh_files, other_files = _files_by_name(zh), _files_by_name(other)
    pairs = [
        (_name(path.relative_to(zh)), path, other_files[key])
        for key, path in zh_files.items()
        if key in other_files
    ]
    unpaired = [path for key, path in zh_files.items() if key not in other_files]
    return pairs, unpaired + [path for key, path in other_files.items() if key not in zh_files]


def _files_by_name(folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in sorted(folder.rglob("*"), key=_natural_order):
        relative = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "~$")) for part in relative.parts)
        if is_hidden or not path.is_file():
            continue
        if (twin := files.setdefault(_name(relative).casefold(), path)) != path:
            raise InputError(f"{twin}, {path}: one name twice; give each language its own folder")
    if not files:
        raise InputError(f"{folder}: the folder is empty")
    return files


def _name(path: Path) -> str:
    name = (path.with_suffix("") if path.suffix.lower() in _DOCUMENT_SUFFIXES else path).as_posix()
    suffix = _LANGUAGE_SUFFIX.search(name.lower())
    return name[: suffix.start()] if suffix else name


def _natural_order(path: Path) -> list[tuple[int, str]]:
    return [(int(n or 0), text) for n, text in re.findall(r"([0-9]*)([^0-9]*)", path.as_posix())]
