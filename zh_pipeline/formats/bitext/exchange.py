"""Write TMX 1.4b and TBX, in which translation tools exchange memories and terms."""

from collections.abc import Iterator, Sequence

from zh_pipeline import __version__
from zh_pipeline.formats.bitext.codes import zh_codes
from zh_pipeline.formats.bitext.entries import Glossaries
from zh_pipeline.formats.bitext.rows import Aligned, bead_rows
from zh_pipeline.formats.page import escape

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_SEGMENT_TYPES = {"sentence": "sentence", "paragraph": "paragraph", "clause": "phrase"}


def tmx_lines(documents: Sequence[Aligned], zh_is_source: bool, unit: str) -> Iterator[str]:
    """Yield a translation memory of the beads that have both sides."""
    codes = zh_codes([document.alignment.zh.text for document in documents])
    sources = set(codes) if zh_is_source else {document.language for document in documents}
    yield (
        f'{_DECLARATION}<tmx version="1.4">\n'
        f'<header creationtool="zh-pipeline" creationtoolversion="{__version__}" '
        f'segtype="{_SEGMENT_TYPES[unit]}" o-tmf="zh-pipeline" adminlang="en" '
        f'srclang="{min(sources) if len(sources) == 1 else "*all*"}" '
        'datatype="plaintext"/>\n<body>\n'
    )
    for document, code in zip(documents, codes, strict=True):
        for row in bead_rows([document]):
            if row.zh and row.other:
                sides = [(code, row.zh), (document.language, row.other)][
                    :: 1 if zh_is_source else -1
                ]
                yield f'<tu srclang="{sides[0][0]}">\n'
                yield f'  <prop type="x-document">{escape(row.document)}</prop>\n'
                yield f'  <prop type="x-confidence">{row.confidence:g}</prop>\n'
                for side_code, text in sides:
                    yield f'  <tuv xml:lang="{side_code}"><seg>{escape(text)}</seg></tuv>\n'
                yield "</tu>\n"
    yield "</body>\n</tmx>\n"


def tbx_lines(glossaries: Glossaries, zh_is_source: bool) -> Iterator[str]:
    """Yield a term base in TBX (ISO 30042:2008), the version that translation tools import."""
    entries = [(language, entry) for language, found in glossaries.items() for entry in found]
    [code] = zh_codes(["".join(entry.zh + entry.zh_example for _, entry in entries)])
    source = code if zh_is_source else next(iter(glossaries), code)
    yield (
        f'{_DECLARATION}<martif type="TBX" xml:lang="{source}">\n'
        f"<martifHeader><fileDesc><sourceDesc><p>zh-pipeline {__version__}</p></sourceDesc>"
        "</fileDesc></martifHeader>\n<text><body>\n"
    )
    for number, (language, entry) in enumerate(entries, 1):
        yield f'<termEntry id="term-{number}">\n  <note>Occurrences: {entry.occurrences}</note>\n'
        sides = [(code, entry.zh, entry.zh_example), (language, entry.other, entry.other_example)]
        for side_code, term, example in sides[:: 1 if zh_is_source else -1]:
            yield (
                f'  <langSet xml:lang="{side_code}"><tig><term>{escape(term)}</term>'
                f'<descrip type="context">{escape(example)}</descrip></tig></langSet>\n'
            )
        yield "</termEntry>\n"
    yield "</body></text>\n</martif>\n"
