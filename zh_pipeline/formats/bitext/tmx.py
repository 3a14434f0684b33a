"""Read TMX and TBX."""

from typing import Any

from zh_pipeline.alignment.languages import LANGUAGES, Language, only_language
from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, open_input, source_name

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # inline elements that hold markup, not text


def read_units(file: File, language: Language | None) -> list[tuple[str, str]]:
    """Return the Chinese and the translation of each TMX unit or TBX entry; one may be empty."""
    from lxml import etree

    name, pairs = source_name(file), []
    seen: set[str] = set()
    try:
        with open_input(file) as stream:
            units = ("{*}tu", "{*}termEntry", "{*}conceptEntry")
            for _, unit in etree.iterparse(
                stream, tag=units, resolve_entities=False, no_network=True
            ):
                etree.strip_elements(
                    unit, *(f"{{*}}{tag}" for tag in _NATIVE_CODE), with_tail=False
                )
                texts = _texts_by_language(unit)
                seen.update(texts)
                chosen = language or only_language(texts, name)
                other = texts.get(chosen.code, "") if chosen else ""
                if "zh" in texts or other:
                    pairs.append((texts.get("zh", ""), other))
                unit.clear()
                while unit.getprevious() is not None:
                    del unit.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}: not valid XML: {' '.join(error.msg.split())}") from error
    if not any(map(all, pairs)):
        found = ", ".join(sorted(seen)) or "none"
        wanted = language.code if language else " or ".join(LANGUAGES)
        raise InputError(f"{name}: no unit has both zh and {wanted} (languages found: {found})")
    return pairs


def _texts_by_language(unit: Any) -> dict[str, str]:
    texts: dict[str, str] = {}
    for variant in unit.iter("{*}tuv", "{*}langSet", "{*}langSec"):
        code = (variant.get(_XML_LANG) or variant.get("lang") or "?").lower().replace("_", "-")
        for segment in variant.iter("{*}seg", "{*}term"):
            texts.setdefault(code.partition("-")[0], "".join(segment.itertext()).strip())
    return texts
