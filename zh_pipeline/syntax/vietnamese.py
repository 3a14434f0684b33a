"""The bundled Vietnamese pipeline, whose trees give phrase mining its candidates."""

from functools import cache

import spacy
from spacy.language import Language

from zh_pipeline import BUNDLED_PIPELINE


@cache
def load_vietnamese() -> Language:
    """Load, once, a `zh_segmenter` and a `zh_parser` in the conventions of UD Vietnamese VTB."""
    return spacy.load(BUNDLED_PIPELINE.with_name("vi_pipeline_sm"))
