"""The reader through which a spaCy config names a glossary or a translation memory."""

from pathlib import Path

import spacy


@spacy.registry.misc("zh_pipeline.known_pairs.v1")
def known_pairs(path: str | Path, encoding: str | None = None) -> list[tuple[str, str]]:
    """Read TMX, TBX, XLSX, TSV or CSV, for `[initialize.components.zh_aligner.pairs]`."""
    from zh_pipeline.formats.bitext.pairs import read_known_pairs

    return read_known_pairs(path, encoding)
