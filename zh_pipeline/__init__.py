"""spaCy components that parse, summarize and align Chinese."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language

__version__ = "0.1.0"

BUNDLED_PIPELINE = Path(__file__).parent / "models" / "zh_pipeline_sm"


def load(name: str | Path | None = None, **settings: Any) -> Language:
    """Load the bundled pipeline, or the folder or package `name`.

    `settings` are those of `spacy.load`: `exclude`, `disable`, `config` and the rest.
    """
    import spacy

    return spacy.load(BUNDLED_PIPELINE if name is None else name, **settings)


def __getattr__(name: str) -> Any:
    if name != "pair":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from zh_pipeline.alignment.pairing import pair  # late, because it imports spaCy

    return pair
