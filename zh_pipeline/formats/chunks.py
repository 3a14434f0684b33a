"""Stream a text file of any size in pieces that can be analysed one by one."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from zh_pipeline.formats.files import File
from zh_pipeline.formats.text import read_blocks
from zh_pipeline.text.sentences import grapheme_end, sentence_spans

CHUNK_CHARACTERS = 20_000
MAX_SENTENCE_CHARACTERS = 200_000

_LOOKAHEAD = 3_000  # further than any sentence or wrapping rule looks
_ATTEMPTS = 12


def read_chunks(
    file: File, encoding: str | None = None, size: int = CHUNK_CHARACTERS
) -> Iterator[str]:
    """Yield a file as `split_chunks` cuts it."""
    return split_chunks(read_blocks(file, encoding), size)


def split_chunks(blocks: Iterable[str], size: int = CHUNK_CHARACTERS) -> Iterator[str]:
    """Regroup text into chunks of about `size` characters, which join to give it back.

    Chunks meet where a sentence starts, at a place chosen so that each has on its own the
    sentences that it has in the whole. Only a sentence over `MAX_SENTENCE_CHARACTERS` is cut.
    """
    pending, start, reach = "", 0, size
    for block in blocks:
        pending, start = pending[start:] + block, 0
        while len(pending) - start >= reach + _LOOKAHEAD:
            window = pending[start : start + reach + _LOOKAHEAD]
            cut = _best_cut(window, reach)
            if not cut and reach < MAX_SENTENCE_CHARACTERS:
                reach = min(2 * reach, MAX_SENTENCE_CHARACTERS)
                continue
            cut = cut or _forced_cut(window, reach)
            yield window[:cut]
            start, reach = start + cut, size
    if pending[start:]:
        yield pending[start:]


def _best_cut(text: str, limit: int) -> int:
    """Return a sentence start up to `limit`, or 0 if there is none."""
    spans = sentence_spans(text)
    gaps = [(end, start) for (_, end), (start, _) in pairwise(spans)]
    ranked = sorted(
        (
            (start > limit // 2, min(text.count("\n", end, start), 2), _cut_in(text, end, start))
            for end, start in gaps
            if start <= limit
        ),
        reverse=True,
    )
    cuts = [cut for *_, cut in ranked[:_ATTEMPTS]]
    for cut in cuts:
        rest = [(start + cut, end + cut) for start, end in sentence_spans(text[cut:])]
        if sentence_spans(text[:cut]) + rest == spans:
            return cut
    return cuts[0] if cuts else 0


def _cut_in(text: str, end: int, start: int) -> int:
    """Leave a line's indentation with that line."""
    return text.rfind("\n", end, start) + 1 or start


def _forced_cut(text: str, limit: int) -> int:
    pause = max(text.rfind(mark, limit // 2, limit) for mark in "，；、, \n")
    return grapheme_end(text, pause + 1 or limit)
