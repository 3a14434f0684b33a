"""Look at two folders before they are mined: their languages, and which files belong together."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.reader import read_document
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.folders import files_in
from zh_pipeline.phrases.documents import pair_documents
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.texts import is_not_chinese, is_unknown_language, language_sample

Readings = tuple[Reading, Reading]
"""For the Chinese side and for the other."""

_SAMPLED_FILES = 8


def check_folders(zh: Path, other: Path, readings: Readings) -> None:
    """Refuse a folder that is empty, or whose files are all in the wrong language."""
    faults = (
        (is_not_chinese, "its files are not in Chinese, and the Chinese folder comes first"),
        (is_unknown_language, "its files are neither in Vietnamese nor in English"),
    )
    for folder, reading, (is_wrong, fault) in zip((zh, other), readings, faults, strict=True):
        files, verdicts = files_in(folder), []
        for file in files[:: len(files) // _SAMPLED_FILES + 1]:
            with suppress(InputError):  # it is reported when its turn comes
                if sample := language_sample(read_document(file, reading)):
                    verdicts.append(is_wrong(sample))
        if verdicts and all(verdicts):
            raise InputError(f"{folder}: {fault}")


def pair_by_content(
    miner: Miner, readings: Readings, zh: Sequence[Path], other: Sequence[Path]
) -> list[tuple[Path, Path]]:
    """Pair the files that share sentences."""
    zh_texts, texts = (_read(*side) for side in zip((zh, other), readings, strict=True))
    return [(zh[a], other[b]) for a, b in pair_documents(miner, zh_texts, texts)]


def _read(paths: Sequence[Path], reading: Reading) -> list[str]:
    texts = [""] * len(paths)
    for number, path in enumerate(paths):
        with reading.record(str(path)):
            texts[number] = read_document(path, reading)
    return texts
