"""Part one document that holds both languages, in two columns or in alternating paragraphs."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from zh_pipeline.alignment.checks import chinese_share
from zh_pipeline.alignment.languages import Language
from zh_pipeline.alignment.segments import one_line
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.columns import text_pairs
from zh_pipeline.formats.documents.kinds import kind_of
from zh_pipeline.formats.documents.markup import Block
from zh_pipeline.formats.documents.reader import document_blocks, read_document
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.text.wrapping import soft_breaks

_SURELY_CHINESE, _SURELY_NOT = 0.8, 0.1  # Han characters, as a share of those and other words
_LEAST_SIDE = 0.1  # of the characters, a Han character counting as three

Side = bool | None
"""Whether a paragraph is the Chinese one. `None` for a number, or a mixture."""


def split_languages(file: File, reading: Reading, language: Language | None) -> tuple[str, str]:
    """Return the Chinese paragraphs and the others as two texts."""
    name = source_name(file)
    found = list(_paragraphs(_blocks(file, reading), language, name))
    sides = _settled(found)
    zh, other = (
        "\n\n".join(text for (text, _), side in zip(found, sides, strict=True) if side is wanted)
        for wanted in (True, False)
    )
    if min(3 * len(zh), len(other)) <= _LEAST_SIDE * (3 * len(zh) + len(other)):
        raise InputError(
            f"{name}: name its translation too; alone, a file must hold both languages, "
            "in two columns or in paragraphs of their own"
        )
    return zh, other


def _blocks(file: File, reading: Reading) -> list[Block]:
    kind = kind_of(file, reading.kind)
    if kind == "subtitles":
        from zh_pipeline.formats.transcripts.reader import read_cues

        return [[cue.text] for cue in read_cues(file, reading.encoding)]
    if kind not in (None, "text"):
        return document_blocks(file, reading)
    blocks: list[Block] = []
    lines = read_document(file, reading).split("\n")
    for is_table, run in groupby(lines, lambda line: "\t" in line.strip()):
        rows = list(run)
        blocks += [row.split("\t") for row in rows] if is_table else [["\n".join(rows)]]
    return blocks


def _paragraphs(
    blocks: Sequence[Block], language: Language | None, name: str
) -> Iterator[tuple[str, Side]]:
    for is_table, run in groupby(blocks, lambda block: len(block) > 1):
        rows = list(run)
        cells = [cell for row in rows for cell in row]
        if is_table and any({True, False} <= set(map(_side, row)) for row in rows):
            for zh, other in text_pairs(rows, language, name):
                yield from ((text, side) for text, side in [(zh, True), (other, False)] if text)
        else:
            yield from ((text, _side(text)) for cell in cells for text in _unwrapped_lines(cell))


def _unwrapped_lines(text: str) -> Iterator[str]:
    """A break between the two languages is never a wrap, however full the line."""
    wraps = {end for _, end in soft_breaks(text)}
    lines: list[str] = []
    start = 0
    for line in text.split("\n"):
        if lines and (start not in wraps or {_side(lines[-1]), _side(line)} == {True, False}):
            yield one_line("\n".join(lines))
            lines = []
        lines += [line] if line.strip() else []
        start += len(line) + 1
    if lines:
        yield one_line("\n".join(lines))


def _side(text: str) -> Side:
    share = chinese_share(text)
    if share >= _SURELY_CHINESE:
        return True
    return False if share <= _SURELY_NOT and any(map(str.isalpha, text)) else None


def _settled(found: Sequence[tuple[str, Side]]) -> list[bool]:
    """Give a doubtful paragraph the side whose turn it is, if the others take turns."""
    turns = [a != b for (_, a), (_, b) in pairwise(found) if a is not None and b is not None]
    alternates = 2 * sum(turns) > len(turns)
    sides: list[bool] = []
    for text, side in found:
        if side is None and sides and (alternates or not any(map(str.isalpha, text))):
            side = sides[-1] != alternates
        sides.append(chinese_share(text) > 0.4 if side is None else side)
    return sides
