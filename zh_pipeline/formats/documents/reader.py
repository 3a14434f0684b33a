"""Read any kind of document as text. Each library is imported when a file needs it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from zh_pipeline.formats.documents.kinds import TABLE_KINDS, check_is_prose, kind_of
from zh_pipeline.formats.documents.markup import Block
from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.documents.tables import table_documents
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.formats.jsonl import Row, read_rows, stop
from zh_pipeline.formats.text import check_length, read_text

_USUAL = Reading()
_MARKUP_SHARE = 5  # a web page may be this many times as long as the limit on its text


def read_documents(file: File, reading: Reading = _USUAL) -> Iterator[Row]:
    """Yield a file as one document, or each of its rows as one. The text is in `text`."""
    name = source_name(file)
    with reading.record(name):
        kind = kind_of(file, reading.kind)
        if kind in TABLE_KINDS:
            yield from _checked(table_documents(file, kind, reading), name, None, reading)
        elif kind == "jsonl":
            rows = read_rows(file, reading.encoding, reading.reject)
            yield from _checked(rows, name, reading.column, reading)
        else:
            yield Row({"text": read_document(file, reading)}, name, name)


def read_document(file: File, reading: Reading = _USUAL) -> str:
    """Return a file as one text. But for plain text, a blank line parts its paragraphs."""
    kind = kind_of(file, reading.kind)
    if kind in (None, "text"):
        text = read_text(file, reading.encoding, reading.max_characters)
        if not reading.kind:
            check_is_prose(text, source_name(file))
        return text
    return "\n\n".join(cell for block in document_blocks(file, reading) for cell in block if cell)


def document_blocks(file: File, reading: Reading = _USUAL) -> list[Block]:
    """Return the paragraphs and table rows of any kind of file but plain text."""
    blocks, length = [], 0
    for block in _blocks(file, kind_of(file, reading.kind), reading):
        length += sum(len(cell) + 1 for cell in block)
        check_length(length, reading.max_characters, source_name(file))
        blocks.append(block)
    return blocks


def _checked(rows: Iterable[Row], name: str, field: str | None, reading: Reading) -> Iterator[Row]:
    row = None
    for row in rows:
        with reading.record(row.place, row.id):
            check_length(row.size, reading.max_characters, row.place)
            yield replace(row, fields={"text": row.text(field)}) if field else row
    if row is None:
        reading.warn(f"{name}: there are no rows")


def _blocks(file: File, kind: str | None, reading: Reading) -> Iterable[Block]:
    name, limit = source_name(file), reading.max_characters
    match kind:
        case "markdown":
            from zh_pipeline.formats.documents.markdown import markdown_blocks

            return markdown_blocks(read_text(file, reading.encoding, limit), name)
        case "html":
            from zh_pipeline.formats.documents.html import html_blocks

            return html_blocks(read_text(file, reading.encoding, _MARKUP_SHARE * limit), name)
        case "docx":
            from zh_pipeline.formats.documents.word import word_blocks

            return word_blocks(file)
        case "odt":
            from zh_pipeline.formats.documents.opendocument import opendocument_blocks

            return opendocument_blocks(file)
        case "pdf":
            from zh_pipeline.formats.documents.pdf import pdf_blocks

            return pdf_blocks(file, reading)
        case "subtitles":
            from zh_pipeline.formats.transcripts.reader import read_sentences

            return ([sentence.text] for sentence in read_sentences(file, reading.encoding))
    return ([row.text("text")] for row in read_documents(file, replace(reading, reject=stop)))
