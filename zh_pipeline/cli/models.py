"""Load the pipeline that `--model` names, with no more components than a command needs."""

import gc
from collections.abc import Sequence
from typing import TYPE_CHECKING

import zh_pipeline
from zh_pipeline.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

_COMPONENTS = (
    "zh_segmenter",
    "zh_parser",
    "zh_transition_parser",
    "zh_salience",
    "zh_prosody",
    "zh_aligner",
    "zh_phrase_aligner",
)


def load_model(name: str | None, needed: Sequence[str], optional: Sequence[str] = ()) -> "Language":
    """Load the bundled pipeline, or the folder or package `name`.

    Of this package's components only `needed` and `optional` are loaded; any others that the
    pipeline has, such as an entity ruler, are kept.
    """
    unused = [component for component in _COMPONENTS if component not in (*needed, *optional)]
    try:
        nlp = zh_pipeline.load(name, exclude=unused)
    except InputError:
        raise
    except (OSError, ValueError, AttributeError) as error:
        if name is None:
            raise
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"{name}: cannot load this pipeline: {reason}") from error
    for component in needed:
        if component not in nlp.pipe_names:
            if name is not None:
                raise InputError(f"{name}: this pipeline has no {component} component")
            nlp.add_pipe(component)
    gc.freeze()  # or each full collection would walk everything that was imported and loaded
    return nlp
