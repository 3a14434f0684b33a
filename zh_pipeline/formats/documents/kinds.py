"""The kinds of document, and the suffixes that name them."""

import re
from collections.abc import Sequence

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, source_name, suffix_of

TABLE_KINDS = ("csv", "tsv", "xlsx")
ROW_KINDS = ("jsonl", *TABLE_KINDS)
"""Each row of these is a document."""
KINDS = ("text", "markdown", "html", "docx", "odt", "pdf", "subtitles", *ROW_KINDS)
PARSE_KINDS = (*KINDS, "conllu")
BITEXT_KINDS = (*KINDS, "tmx", "tbx")
LINK_KINDS = (*BITEXT_KINDS, "fast-align")

_SUFFIXES = {
    "text": "txt text",
    "markdown": "md markdown",
    "html": "html htm xhtml",
    "docx": "docx",
    "odt": "odt",
    "pdf": "pdf",
    "subtitles": "srt vtt ass ssa",
    "jsonl": "jsonl ndjson",
    "csv": "csv",
    "tsv": "tsv tab",
    "xlsx": "xlsx xlsm",
    "conllu": "conllu conll",
    "tmx": "tmx",
    "tbx": "tbx",
}
_KIND_OF_SUFFIX = {suffix: kind for kind, named in _SUFFIXES.items() for suffix in named.split()}
_ADVICE = {
    "doc docm dot dotx rtf wps pages": "save it as .docx",
    "xls ods numbers": "save it as .xlsx",
    "ppt pptx odp key epub mht mhtml": "export it as PDF or text",
    "zip 7z rar tar tgz": "unpack it, and name the folder",
    "json": "pass --input-format jsonl, or --input-format subtitles for Whisper's transcripts",
    "xml": "convert it to text, or pass --input-format text",
}
_ADVICE_OF_SUFFIX = {suffix: how for named, how in _ADVICE.items() for suffix in named.split()}
_OPENINGS = {
    "jsonl": re.compile(r'\s*\{\s*"[^"\n]*"\s*:'),
    "html": re.compile(r"\s*<(?:!doctype html|html[\s>])", re.IGNORECASE),
    "subtitles": re.compile(r"\s*(?:WEBVTT\b|\d+\n[\d:,.]{8,12} --> )"),
    "conllu": re.compile(r"\s*(?:#.*\n)*1(?:-\d)?(?:\t[^\t\n]+){9}$", re.MULTILINE),
}


def kind_of(file: File, given: str | None = None, kinds: Sequence[str] = KINDS) -> str | None:
    """Return the kind that is given, or else that of the suffix: `None` for an unknown one.

    A kind that is known, and not among `kinds`, is refused.
    """
    if given:
        kind = _KIND_OF_SUFFIX.get(given.lower(), given.lower())
        if kind not in kinds:
            raise InputError(f"unknown format {given!r}; choose from {', '.join(kinds)}")
        return kind
    suffix = suffix_of(file)
    if suffix in _ADVICE_OF_SUFFIX:
        raise InputError(f"{source_name(file)}: cannot read .{suffix}; {_ADVICE_OF_SUFFIX[suffix]}")
    if (named := named_kind(file)) and named not in kinds:
        raise InputError(f"{source_name(file)}: cannot read {named} here; give {', '.join(kinds)}")
    return named


def named_kind(file: File) -> str | None:
    """Return the kind that a file's suffix names, if it names one."""
    return _KIND_OF_SUFFIX.get(suffix_of(file))


def check_is_prose(opening: str, name: str, kinds: Sequence[str] = KINDS) -> None:
    """Keep a file whose name does not give its kind from being taken for plain text."""
    for kind, pattern in _OPENINGS.items():
        if kind in kinds and pattern.match(opening):
            raise InputError(
                f"{name}: this looks like {kind}; pass --input-format {kind}, "
                "or --input-format text to read it as it stands"
            )
