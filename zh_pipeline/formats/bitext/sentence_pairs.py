"""Read what `links` takes: sentence pairs, or a bilingual document to find them in."""

from collections.abc import Iterator

from zh_pipeline.alignment.languages import Language
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.documents import DocumentPair, read_bitext, single_files
from zh_pipeline.formats.documents.kinds import LINK_KINDS, kind_of
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import File, is_stdin, source_name
from zh_pipeline.formats.text import read_lines


def read_sentence_pairs(
    source: File, reading: Reading, language: Language | None = None
) -> Iterator[DocumentPair]:
    """Yield pairs of strings, or of lists where the file gives the tokens.

    A text file is lines of `zh ||| other`, unless `reading` says that it is text.
    """
    for file in single_files(source, reading):
        with reading.record(source_name(file)):
            yield from _pairs_in(file, reading, language)


def _pairs_in(file: File, reading: Reading, language: Language | None) -> Iterator[DocumentPair]:
    kind = kind_of(file, reading.kind, LINK_KINDS) or ("jsonl" if is_stdin(file) else "text")
    if kind == "fast-align" or (kind == "text" and not reading.kind):
        yield from _fast_align(file, reading)
        return
    for pair in read_bitext(file, None, reading, language=language):
        if pair.is_aligned:
            for number, (zh, other) in enumerate(zip(pair.zh, pair.other, strict=True)):
                yield DocumentPair(
                    number, f"{pair.place}, pair {number + 1}", zh, other, None, True
                )
        else:
            yield pair._replace(is_aligned=kind == "jsonl")


def _fast_align(file: File, reading: Reading) -> Iterator[DocumentPair]:
    name = source_name(file)
    for number, line in enumerate(read_lines(file, reading.encoding)):
        place = f"{name}:{number + 1}"
        zh, separator, other = line.partition("|||")
        with reading.record(place, number):
            if line.strip() and not separator:
                raise InputError(
                    f"{place}: no ||| between the sides; "
                    "if this is another format, name it with --input-format"
                )
            yield DocumentPair(number, place, zh.split(), other.split(), None, True)
