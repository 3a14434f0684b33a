"""Turn a Sinica phrase tree into dependencies between its words."""

from dataclasses import dataclass

from zh_pipeline.formats.sinica import Node, SinicaTree

# CKIP's tags by prefix; the longest that fits wins. 、 is Caa, since it heads a coordination.
_UPOS = {
    **{"A": "ADJ", "Caa": "CCONJ", "Cab": "PART", "C": "SCONJ", "D": "ADV", "Di": "AUX"},
    **{"DE": "PART", "DM": "NUM", "I": "INTJ", "N": "NOUN", "Nb": "PROPN", "Nca": "PROPN"},
    **{"Ne": "DET", "Neu": "NUM", "Ng": "ADP", "Nh": "PRON", "P": "ADP", "T": "PART", "V": "VERB"},
}


@dataclass(eq=False)
class Dependent:
    """A word and its arc. The root has no head."""

    form: str
    upos: str
    tag: str
    features: list[str]
    head: "Dependent | None" = None
    relation: str = "root"


def dependencies(tree: SinicaTree) -> list[Dependent]:
    """List a clause's words. Its final mark hangs on the root as `punct`."""
    words: list[Dependent] = []
    root = _attach(tree.root, words)
    if mark := tree.final_mark:
        words.append(Dependent(mark.word, "PUNCT", mark.category, [], root, "punct"))
    return words


def universal_tag(tag: str) -> str:
    """Give the nearest UD part of speech to a CKIP tag."""
    return next((_UPOS[tag[:size]] for size in (3, 2, 1) if tag[:size] in _UPOS), "X")


def _attach(node: Node, words: list[Dependent]) -> Dependent:
    """Add a phrase's words, and give the one that heads it."""
    if not node.children:
        words.append(Dependent(node.word, universal_tag(node.category), node.category, []))
        head = words[-1]
    else:
        heads = [_attach(child, words) for child in node.children]
        head = heads[_head_child(node)]
        for child, word in zip(node.children, heads, strict=True):
            if word is not head:
                word.head, word.relation = head, child.role or "dep"
    head.features += node.features
    return head


def _head_child(phrase: Node) -> int:
    """Take the `Head`, else the `head`, else a `DUMMY`, else any child: of several, the last.

    A preposition in two parts (對…來說) is headed by the first.
    """
    roles = [child.role.rstrip("12") for child in phrase.children]
    wanted = next((role for role in ("Head", "head", "DUMMY") if role in roles), roles[-1])
    places = [i for i, role in enumerate(roles) if role == wanted]
    return places[0 if phrase.category == "PP" and wanted == "Head" else -1]
