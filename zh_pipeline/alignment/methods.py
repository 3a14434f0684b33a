"""The registered ways to find beads and glossary entries.

Add one with `bead_methods.register("name")`, or from a package through the entry-point groups
`zh_pipeline_bead_methods` and `zh_pipeline_glossary_methods`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import catalogue

from zh_pipeline.errors import InputError

if TYPE_CHECKING:
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.alignment.bitext import Bitext, Group
    from zh_pipeline.alignment.glossary.entry import Entry

LEXICAL = "lexical"

bead_methods = catalogue.create("zh_pipeline", "bead_methods", entry_points=True)
"""Functions from a sequence of `Bitext` to a list of groups for each."""
glossary_methods = catalogue.create("zh_pipeline", "glossary_methods", entry_points=True)
"""Functions from sentence pairs and an `Aligner` to a list of `Entry`, best first."""


def find_method(registry: catalogue.Registry, name: str, *built_in: str) -> Callable[..., Any]:
    """Return a registered function, or say which there are."""
    if name not in registry:
        names = ", ".join([*built_in, *registry.get_all()])
        raise InputError(f"unknown method {name!r}; choose from {names}")
    return registry.get(name)


@bead_methods.register("gale-church")
def gale_church(bitexts: Sequence["Bitext"]) -> list[list["Group"]]:
    """Align by length alone."""
    from zh_pipeline.alignment.classic.gale_church import align_by_length

    return [align_by_length(*bitext.lengths) for bitext in bitexts]


@bead_methods.register("joint")
def joint(bitexts: Sequence["Bitext"]) -> list[list["Group"]]:
    """Align words and segments together, in the paper's fast form."""
    from zh_pipeline.alignment.classic.joint import align_jointly, strongest_pairs

    return align_jointly(bitexts, strongest_pairs)


@bead_methods.register("joint-exact")
def joint_exact(bitexts: Sequence["Bitext"]) -> list[list["Group"]]:
    """Align words and segments together, trying every pair of spans."""
    from zh_pipeline.alignment.classic.joint import align_jointly
    from zh_pipeline.alignment.classic.joint_exact import best_splits

    return align_jointly(bitexts, best_splits)


@glossary_methods.register("terms")
def terms(pairs: Sequence[tuple[str, str]], aligner: "Aligner") -> list["Entry"]:
    """Find whole terms through word links."""
    from zh_pipeline.alignment.glossary.terms import find_terms

    return find_terms(pairs, aligner)


def _word_pairs(finder: str, pairs: Sequence[tuple[str, str]], aligner: "Aligner") -> list["Entry"]:
    from zh_pipeline.alignment.classic import word_pairs
    from zh_pipeline.alignment.glossary.words import word_entries

    return word_entries(pairs, aligner.lexicon, getattr(word_pairs, finder))


glossary_methods.register("association", func=partial(_word_pairs, "associated_words"))
glossary_methods.register("k-vec", func=partial(_word_pairs, "k_vec"))
glossary_methods.register("dk-vec", func=partial(_word_pairs, "dk_vec"))
glossary_methods.register("competitive", func=partial(_word_pairs, "competitive_linking"))
