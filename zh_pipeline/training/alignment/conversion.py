"""Turn gold beads into `Doc` objects."""

from pathlib import Path

import spacy
from spacy.tokens import DocBin

from zh_pipeline.alignment.aligner import Alignment
from zh_pipeline.alignment.bitext import Bead
from zh_pipeline.alignment.extensions import store_result
from zh_pipeline.alignment.languages import ENGLISH, only_language
from zh_pipeline.alignment.pairing import pair
from zh_pipeline.alignment.segments import Segments
from zh_pipeline.errors import InputError
from zh_pipeline.formats.jsonl import Row, read_rows


def gold_docs(path: Path) -> DocBin:
    """Read rows of `{"zh": […], "en": […], "beads": [{"zh": [0], "en": [0, 1]}]}`, or "vi"."""
    nlp, docs = spacy.blank("zh"), DocBin(store_user_data=True)
    for row in read_rows(path):
        code = (only_language(row.fields, row.place) or ENGLISH).code
        zh, other = row.text_or_list("zh"), row.text_or_list(code)
        if isinstance(zh, str) or isinstance(other, str):
            raise InputError(f'{row.place}: "zh" and "{code}" must be lists of segments')
        doc = pair(nlp, zh, other)
        beads = _beads(row, code, range(len(zh)), range(len(other)))
        store_result(doc, Alignment(Segments.of(zh), Segments.of(other), beads))
        docs.add(doc)
    return docs


def _beads(row: Row, code: str, zh: range, other: range) -> list[Bead]:
    try:
        return [
            Bead(tuple(map(zh.index, bead["zh"])), tuple(map(other.index, bead[code])), 1.0)
            for bead in row.fields["beads"]
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(
            f'{row.place}: "beads" must list the numbers of each bead\'s "zh" and "{code}" segments'
        ) from error
