"""Write TMX 1.4b and TBX, and read both."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from zh_pipeline import __version__
from zh_pipeline.alignment.glossary.entry import Entry
from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.codes import zh_codes
from zh_pipeline.formats.bitext.rows import Aligned, bead_rows
from zh_pipeline.formats.page import escape

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # inline elements that hold markup, not text
_SEGMENT_TYPES = {"sentence": "sentence", "paragraph": "paragraph", "clause": "phrase"}


def tmx_lines(
    documents: Sequence[Aligned], language: str, zh_is_source: bool, unit: str
) -> Iterator[str]:
    """Yield a translation memory of the beads that have both sides."""
    codes = zh_codes([document.alignment.zh.text for document in documents])
    sources = set(codes) if zh_is_source and codes else {language}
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
                sides = [(code, row.zh), (language, row.other)][:: 1 if zh_is_source else -1]
                yield f'<tu srclang="{sides[0][0]}">\n'
                yield f'  <prop type="x-document">{escape(row.document)}</prop>\n'
                yield f'  <prop type="x-confidence">{row.confidence:g}</prop>\n'
                for side_code, text in sides:
                    yield f'  <tuv xml:lang="{side_code}"><seg>{escape(text)}</seg></tuv>\n'
                yield "</tu>\n"
    yield "</body>\n</tmx>\n"


def tbx_lines(entries: Sequence[Entry], language: str, zh_is_source: bool) -> Iterator[str]:
    """Yield a term base in TBX (ISO 30042:2008), the version that translation tools import."""
    [code] = zh_codes(["".join(entry.zh + entry.zh_example for entry in entries)])
    yield (
        f'{_DECLARATION}<martif type="TBX" xml:lang="{code if zh_is_source else language}">\n'
        f"<martifHeader><fileDesc><sourceDesc><p>zh-pipeline {__version__}</p></sourceDesc>"
        "</fileDesc></martifHeader>\n<text><body>\n"
    )
    for number, entry in enumerate(entries, 1):
        yield f'<termEntry id="term-{number}">\n  <note>Occurrences: {entry.occurrences}</note>\n'
        sides = [(code, entry.zh, entry.zh_example), (language, entry.other, entry.other_example)]
        for side_code, term, example in sides[:: 1 if zh_is_source else -1]:
            yield (
                f'  <langSet xml:lang="{side_code}"><tig><term>{escape(term)}</term>'
                f'<descrip type="context">{escape(example)}</descrip></tig></langSet>\n'
            )
        yield "</termEntry>\n"
    yield "</body></text>\n</martif>\n"


def read_units(path: Path, language: str) -> list[tuple[str, str]]:
    """Return the Chinese and the translation of each TMX unit or TBX entry; one may be empty."""
    from lxml import etree

    pairs = []
    seen: set[str] = set()
    try:
        with path.open("rb") as stream:
            units = ("{*}tu", "{*}termEntry", "{*}conceptEntry")
            for _, unit in etree.iterparse(
                stream, tag=units, resolve_entities=False, no_network=True
            ):
                etree.strip_elements(
                    unit, *(f"{{*}}{tag}" for tag in _NATIVE_CODE), with_tail=False
                )
                texts = _texts_by_language(unit)
                seen.update(texts)
                if "zh" in texts or language in texts:
                    pairs.append((texts.get("zh", ""), texts.get(language, "")))
                unit.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: not valid XML: {error.msg}") from error
    if not any(map(all, pairs)):
        found = ", ".join(sorted(seen)) or "none"
        raise InputError(f"{path}: no unit has both zh and {language} (languages found: {found})")
    return pairs


def _texts_by_language(unit: Any) -> dict[str, str]:
    texts: dict[str, str] = {}
    for variant in unit.iter("{*}tuv", "{*}langSet", "{*}langSec"):
        code = (variant.get(_XML_LANG) or variant.get("lang") or "?").lower().replace("_", "-")
        for segment in variant.iter("{*}seg", "{*}term"):
            texts.setdefault(code.partition("-")[0], "".join(segment.itertext()).strip())
    return texts
