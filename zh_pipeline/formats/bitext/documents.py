"""Read what `align` takes: two documents, two folders, or files that hold both languages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from zh_pipeline.alignment.languages import ENGLISH, Language, only_language
from zh_pipeline.alignment.segments import MOST_CHARACTERS
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.bilingual import split_languages
from zh_pipeline.formats.bitext.folders import pair_folders, pair_name, shared_name
from zh_pipeline.formats.bitext.pairs import ALIGNED_KINDS, read_pairs
from zh_pipeline.formats.documents.kinds import BITEXT_KINDS, kind_of
from zh_pipeline.formats.documents.reader import read_document
from zh_pipeline.formats.documents.reading import MAX_CHARACTERS, Reading
from zh_pipeline.formats.files import File, is_stdin, plain_name, source_name
from zh_pipeline.formats.folders import files_in, is_folder, list_files
from zh_pipeline.formats.jsonl import Row, read_rows

PairRest = Callable[[list[Path], list[Path]], Sequence[tuple[Path, Path]]]
"""Pairs those files of two folders that their names leave over."""

_USUAL = Reading()


class DocumentPair(NamedTuple):
    """Each side is a raw text, or a list of segments."""

    id: Any
    place: str
    """Names the pair in a message."""
    zh: str | list[str]
    other: str | list[str]
    language: Language | None = None
    """The one that the input declares."""
    is_aligned: bool = False
    """The input says what translates what: item by item, or for `links` the one sentence."""

    @property
    def size(self) -> int:
        """The characters on both sides. An empty segment counts as one."""
        sides = ([side] if isinstance(side, str) else side for side in (self.zh, self.other))
        return sum(len(segment) or 1 for side in sides for segment in side)


def read_bitext(
    zh: File,
    other: File | None,
    reading: Reading = _USUAL,
    other_encoding: str | None = None,
    language: Language | None = None,
    pair_rest: PairRest | None = None,
    by_name: bool = True,
) -> Iterator[DocumentPair]:
    """Yield the pairs that two files or two folders make, or those in one file or folder.

    Unless folders are paired `by_name`, all their files go to `pair_rest`.
    """
    if reading.max_characters == MAX_CHARACTERS:  # a translation is three times as long
        reading = replace(reading, max_characters=MOST_CHARACTERS)
    if other is None:
        for file in single_files(zh, reading):
            with reading.record(source_name(file)):
                yield from _pairs_in(file, reading, language)
        return
    for name, zh_file, other_file in _paired_files(zh, other, reading, pair_rest, by_name):
        place = f"{source_name(zh_file)}, {source_name(other_file)}"
        # With stdin on one side, the format that is given is that of stdin.
        zh_reading = replace(reading, kind=None) if is_stdin(other) else reading
        other_reading = replace(reading, kind=None) if is_stdin(zh) else reading
        with reading.record(place, name):
            zh_text = read_document(zh_file, zh_reading)
            translation = _read_translation(other_file, other_reading, other_encoding)
            yield DocumentPair(name, place, zh_text, translation)


def row_pair(row: Row, language: Language | None = None) -> DocumentPair:
    """Read `{"id", "zh", LANGUAGE}`. With no `language`, each row may have its own."""
    found = language or only_language(row.fields, row.place) or ENGLISH
    sides = row.text_or_list("zh"), row.text_or_list(found.code)
    return DocumentPair(row.id, row.place, *sides, found)


def single_files(source: File, reading: Reading) -> Sequence[File]:
    """List the files that each hold both languages: the one given, or those of a folder."""
    return list_files([source], reading.warn, ALIGNED_KINDS) if is_folder(source) else [source]


def _pairs_in(file: File, reading: Reading, language: Language | None) -> Iterator[DocumentPair]:
    name, kind = source_name(file), kind_of(file, reading.kind, BITEXT_KINDS)
    if kind == "jsonl" or (kind is None and is_stdin(file)):
        row = None
        for row in read_rows(file, reading.encoding, reading.reject):
            with reading.record(row.place, row.id):
                yield row_pair(row, language)
        if row is None:
            raise InputError(f"{name}: there are no rows")
    elif kind in ALIGNED_KINDS:
        zh, other = map(list, zip(*read_pairs(file, reading, language), strict=True))
        yield DocumentPair(plain_name(file).stem, name, zh, other, is_aligned=True)
    else:
        yield DocumentPair(pair_name(file), name, *split_languages(file, reading, language))


def _paired_files(
    zh: File, other: File, reading: Reading, pair_rest: PairRest | None, by_name: bool
) -> Sequence[tuple[str, File, File]]:
    if not (is_folder(zh) and is_folder(other)):
        if is_folder(zh) or is_folder(other):
            raise InputError(f"{zh}, {other}: give two files or two folders, not one of each")
        return [(pair_name(zh), zh, other)]
    pairs, unpaired = pair_folders(zh, other) if by_name else ([], files_in(zh) + files_in(other))
    zh_left = [path for path in unpaired if path.is_relative_to(zh)]
    other_left = [path for path in unpaired if not path.is_relative_to(zh)]
    if pair_rest and zh_left and other_left:
        pairs += [(shared_name(a.relative_to(zh)), a, b) for a, b in pair_rest(zh_left, other_left)]
    if not pairs:
        sign = " or share sentences" if pair_rest else ", less a language suffix"
        raise InputError(f"{zh}, {other}: no two files have the same name{sign}")
    paired = {path for _, *paths in pairs for path in paths}
    for path in unpaired:
        if path not in paired:
            wanted = "counterpart, by name or by content," if pair_rest else "file of this name"
            reading.warn(f"{path}: no {wanted} on the other side")
    return pairs


def _read_translation(file: File, reading: Reading, encoding: str | None) -> str:
    try:
        return read_document(file, replace(reading, encoding=encoding))
    except InputError as error:
        message = str(error).replace("--encoding", "--other-encoding")
        raise InputError(message.replace("big5, gb18030", "cp1252")) from error
