"""The parser's classes, and how they are read from and written to tokens."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, MORPH, POS, TAG
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from zh_pipeline.syntax.layout import Words
from zh_pipeline.syntax.lemmas import may_differ
from zh_pipeline.syntax.targets import Targets
from zh_pipeline.syntax.token_arrays import label_id, read_tokens

ROOT = "ROOT"
_INSIDE, _OUTSIDE, _BEGIN = 1, 2, 3  # spaCy's values of ENT_IOB
_PLACES = "BILU"  # a word begins, is inside, is the last of, or is the whole of an entity
_JOINING = ("parataxis", "dep", "complement")  # for the pieces of a long sentence: UD's, Sinica's

LabelNames = dict[str, list[str]]


def collect_labels(docs: Iterable[Doc], known: LabelNames | None = None) -> LabelNames:
    """List the tags, entity types and relations in some documents, after those already known."""
    known = known or {"tags": [], "entities": [], "relations": [ROOT]}
    found: dict[str, set[str]] = {kind: set() for kind in known}
    for token in (token for doc in docs for token in doc if not token.is_space):
        if token.pos or token.tag:
            found["tags"].add(f"{token.pos_} {token.tag_} {token.morph}")
        found["entities"].add(token.ent_type_)
        found["relations"].add(token.dep_)
    return {kind: [*names, *sorted(found[kind] - {"", *names})] for kind, names in known.items()}


class Labels:
    """Tables from class numbers to spaCy's attribute values.

    A tag joins UPOS, XPOS and features, so that they always agree. Entity class 0 is "outside",
    and each type then has four.
    """

    def __init__(self, vocab: Vocab, names: LabelNames) -> None:
        def intern(strings: Iterable[str]) -> np.ndarray:
            return np.array([label_id(vocab, s) for s in strings], np.uint64)

        self.names, self._vocab = names, vocab
        self.upos, self.xpos, self.features = (
            [tag.split(" ")[part] for tag in names["tags"]] for part in range(3)
        )
        self.pos_ids = np.array([POS_IDS[name] for name in self.upos], np.uint64)
        self.tag_ids = intern(self.xpos)
        self.morph_ids = [vocab.morphology.add(f) if f else 0 for f in self.features]
        self.has_features = np.array(self.morph_ids, np.uint64) != 0
        self.has_own_lemma = np.array(list(map(may_differ, self.xpos, self.features)), bool)
        relations = names["relations"]
        self.relation_ids = intern(relations)
        self.relations_of_tag = np.array(
            [[_may_depend(upos, name, relations) for name in relations] for upos in self.upos]
        )
        self.joining_relation = next((relations.index(r) for r in _JOINING if r in relations), -1)

        kinds = [("O", ""), *((place, kind) for kind in names["entities"] for place in _PLACES)]
        self.entity_ids = intern(kind for _, kind in kinds)
        iob = {"O": _OUTSIDE, "B": _BEGIN, "U": _BEGIN, "I": _INSIDE, "L": _INSIDE}
        self.iob_ids = np.array([iob[place] for place, _ in kinds], np.uint64)
        self.entity_moves = np.array(
            [
                [b in "IL" and x == y if a in "BI" else b in "OBU" for b, y in kinds]
                for a, x in kinds
            ]
        )

    @property
    def sizes(self) -> dict[str, int]:
        return {
            "n_tags": len(self.tag_ids),
            "n_entities": len(self.entity_ids),
            "n_relations": len(self.relation_ids),
        }

    def whole_entity_class(self, kind: str) -> int:
        """Give the class of a word that is an entity of this type by itself."""
        return len(_PLACES) * (self.names["entities"].index(kind) + 1)

    def targets(self, docs: Sequence[Doc], words: Words) -> dict[str, Targets]:
        """Read each word's annotations. A head is given by its distance in words."""
        table = read_tokens(docs, [POS, TAG, MORPH, DEP, HEAD, ENT_IOB, ENT_TYPE])[words.tokens]
        morphs = table[:, 2] * (table[:, 2] != self._vocab.morphology.add(""))
        known_tags = zip(self.pos_ids.tolist(), self.tag_ids.tolist(), self.morph_ids, strict=True)
        seen_tags = zip(table[:, 0].tolist(), table[:, 1].tolist(), morphs.tolist(), strict=True)
        tags = _classes(seen_tags, known_tags)
        relations = _classes(table[:, 3].tolist(), self.relation_ids.tolist())
        heads = words.tokens.searchsorted(words.tokens + table[:, 4].view(np.int64))

        iob = table[:, 5]
        kinds = _classes(table[:, 6].tolist(), self.entity_ids[1 :: len(_PLACES)].tolist())
        goes_on = np.append(iob[1:] == _INSIDE, False)
        places = np.where(iob == _BEGIN, np.where(goes_on, 0, 3), np.where(goes_on, 1, 2))
        entities = np.where(kinds < 0, 0, 1 + len(_PLACES) * kinds + places)

        targets = {
            "tags": Targets.gold(tags, tags >= 0),
            "entities": Targets.gold(entities, iob != 0),
            "heads": Targets.gold(heads - np.arange(len(heads)), table[:, 3] != 0),
            "relations": Targets.gold(relations, relations >= 0),
        }
        bounds = words.tokens.searchsorted(words.token_bounds)
        return {task: gold.overlay(docs, task, bounds) for task, gold in targets.items()}


def _may_depend(upos: str, relation: str, relations: list[str]) -> bool:
    """In UD, punctuation and only punctuation hangs by `punct`; a symbol may or may not."""
    if "punct" not in relations or upos in ("", "SYM"):
        return relation != ROOT
    return relation != ROOT and (upos == "PUNCT") == (relation == "punct")


def _classes(values: Iterable[object], known: Iterable[object]) -> np.ndarray:
    index = {value: i for i, value in enumerate(known)}
    return np.array([index.get(value, -1) for value in values], np.int64)
