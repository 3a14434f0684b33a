"""Choose how widely a loaded pipeline's transition parser searches."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from zh_pipeline.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

FACTORY = "zh_transition_parser"
WIDEST_BEAM = 256
PAPER_BEAM = 10
TUNED_GUIDANCE = 3.0  # on Sinica's dev set


@dataclass(frozen=True)
class Search:
    """Keep `beam` hypotheses, extend each by its `branching` best actions, list `n_best` trees.

    `guidance` is added to the score of each action that agrees with the tree a `Doc` has already.
    """

    beam: int = 1
    n_best: int | None = None
    branching: int = 4
    guidance: float = 0.0

    def __post_init__(self) -> None:
        for name in ("beam", "n_best", "branching"):
            value = getattr(self, name)
            if value is not None and not 1 <= value <= WIDEST_BEAM:
                raise InputError(f"{name} must be from 1 to {WIDEST_BEAM}, not {value}")
        if self.n_best and self.n_best > self.beam:
            raise InputError(f"a beam of {self.beam} cannot give {self.n_best} trees: widen it")


def set_search(nlp: "Language", beam: int | None = None, n_best: int | None = None) -> None:
    """Switch the transition parser on, with these settings. Given neither, change nothing.

    For `n_best` trees with no `beam`, the beam is as wide as they need, and at least 10.
    """
    if beam is None and n_best is None:
        return
    names = [name for name in nlp.component_names if nlp.get_pipe_meta(name).factory == FACTORY]
    if not names:
        raise InputError(
            "a beam and n-best trees need a pipeline with a transition parser: build one with "
            "`spacy project run transition` (UD) or `spacy project run sinica`, and pass --model"
        )
    nlp.enable_pipe(names[-1])
    parser: Any = nlp.get_pipe(names[-1])
    beam = max(parser.search.beam, n_best or 1, PAPER_BEAM) if beam is None else beam
    parser.search = replace(parser.search, beam=beam, n_best=n_best)
