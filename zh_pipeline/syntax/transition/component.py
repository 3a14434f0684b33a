"""The `zh_transition_parser` component: a labelled tree, or several, over tagged words."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.network import Arrays, shims_of
from zh_pipeline.syntax.batching import chunks_by_length
from zh_pipeline.syntax.labels import ROOT
from zh_pipeline.syntax.layout import Layout, Words
from zh_pipeline.syntax.network_pipe import NetworkPipe
from zh_pipeline.syntax.scoring import score_trees
from zh_pipeline.syntax.targets import Targets
from zh_pipeline.syntax.transition.annotations import RankedParses, write_trees
from zh_pipeline.syntax.transition.lexicon import (
    TAG_COLUMNS,
    Lexicon,
    Vectors,
    collect_names,
    form_key,
)
from zh_pipeline.syntax.transition.n_best import Tree
from zh_pipeline.syntax.transition.projective import LIFTED, lower
from zh_pipeline.syntax.transition.search_settings import FACTORY, Search
from zh_pipeline.syntax.transition.treebank import (
    UNNAMED,
    gold_trees,
    sentence_bounds,
    without_tree,
    word_heads,
)

_CHUNK_WORDS = 4096


class TransitionParser(NetworkPipe):
    """An arc-standard parser. It keeps the words, tags and sentences that a document has."""

    factory_name = FACTORY
    lexicon: Lexicon

    def __init__(self, vocab: Vocab, model: Model, name: str, search: Search) -> None:
        super().__init__(vocab, model, name)
        self.search = search

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name.partition(LIFTED)[0] for name in self._relations))

    @property
    def _relations(self) -> list[str]:
        return self.cfg.get("relations", [])

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        self.set_annotations(docs, self.predict(docs))
        return docs

    def predict(self, docs: Sequence[Doc]) -> RankedParses:
        """Search a few sentences of like length at a time."""
        from zh_pipeline.syntax.transition.beam import ScoreActions, search_trees
        from zh_pipeline.syntax.transition.guide import guided

        if not self._relations:
            raise InputError(
                f"{self.name} has no weights: train it with `spacy project run transition`"
            )
        words = Words.of(docs, Layout(docs))
        rows, bounds = self.lexicon(docs, words.tokens), sentence_bounds(words)
        if len(rows) and self.cfg["names"]["tags"] and not rows[:, TAG_COLUMNS].any():
            warnings.warn(
                f"{self.name} got no tags that it knows: put zh_parser before it", stacklevel=2
            )
        trees: list[list[Tree]] = [[] for _ in bounds[1:]]
        heads = word_heads(docs, words)
        for chunk, lengths in chunks_by_length(bounds, _CHUNK_WORDS):
            tables = self.model.get_ref("words").predict((rows[chunk], lengths))
            score: ScoreActions = partial(self._score, tables)
            if self.search.guidance:
                steps = np.where(heads[chunk] < 0, 0, heads[chunk] - chunk)
                score = guided(score, np.arange(len(chunk)) + steps, self.search.guidance)
            found = search_trees(score, lengths, 2 * len(self._relations) + 1, self.search)
            sentences = bounds.searchsorted(chunk[lengths.cumsum() - lengths]).tolist()
            for sentence, candidates in zip(sentences, found, strict=True):
                trees[sentence] = list(islice(self._distinct(candidates), self.search.n_best or 1))
        return RankedParses(words, trees)

    def _score(self, tables: Arrays, items: np.ndarray, states: np.ndarray) -> np.ndarray:
        return self.model.get_ref("actions").predict((*tables, items, states))[0]

    def _distinct(self, candidates: Iterable[tuple[float, np.ndarray]]) -> Iterable[Tree]:
        """Name the relations and restore crossing arcs, after which two trees may be the same."""
        names, seen = self._relations, []
        for score, tree in candidates:
            heads, relations = tree.tolist()
            deps = [names[relation] for relation in relations]
            arcs = lower(heads, deps) if LIFTED in "".join(deps) else (heads, deps)
            if arcs not in seen:
                seen.append(arcs)
                yield Tree(score, *arcs)

    def set_annotations(self, docs: Sequence[Doc], parses: RankedParses) -> None:
        write_trees(docs, parses, keep_all=self.search.n_best is not None)

    def learn(self, docs: list[Doc]) -> float:
        """Learn the oracle's action in every state of the documents' trees, all in one pass."""
        from zh_pipeline.syntax.transition import arc_standard as system

        words = Words.of(docs, Layout(docs))
        trees = [tree for tree in gold_trees(docs, words) if tree and len(tree.heads) > 1]
        if not trees:
            return 0.0
        number = {name: i for i, name in enumerate(self._relations)}
        relations = [number.get(name, number[UNNAMED]) for t in trees for name in t.relations]
        lengths = np.array([len(tree.heads) for tree in trees])
        firsts = (lengths.cumsum() - lengths).repeat(lengths)
        nodes = system.start(lengths)
        heads = np.concatenate([tree.heads for tree in trees]) + firsts
        system.follow_oracle(nodes, heads, np.array(relations), lengths)

        chosen = np.concatenate([tree.first + np.arange(len(tree.heads)) for tree in trees])
        rows = self.lexicon(docs, words.tokens[chosen])
        tables, back_words = self.model.get_ref("words")((rows, lengths), True)
        loss, d_tables = self.get_loss(tables, nodes)
        back_words(d_tables)
        return loss

    def get_loss(self, tables: Arrays, nodes: np.ndarray) -> tuple[float, Arrays]:
        """Give the mean loss of the derivations' choices, and its gradient for the words."""
        from zh_pipeline.syntax.transition import arc_standard as system

        steps = nodes[system.has_choice(nodes, nodes[:, system.PREVIOUS])].astype(np.int64)
        states, actions = steps[:, system.PREVIOUS].copy(), steps[:, system.ACTION]
        inputs = (*tables, *system.describe(nodes, states))
        (scores,), backprop = self.model.get_ref("actions")(inputs, True)
        scores = np.where(system.legal_actions(nodes, states, scores.shape[1]), scores, -np.inf)
        targets = Targets.gold(actions, np.ones(len(actions), bool))
        loss, gradient = targets.loss(scores, 1 / len(actions))
        return loss, backprop((gradient,))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        vectors: Vectors | None = None,
    ) -> None:
        """Start afresh. The vocabulary's vectors, if it has any, are preferred for words."""
        if not self.is_trainable:
            return
        docs = [example.reference for example in get_examples()]
        trees = list(gold_trees(docs, Words.of(docs, Layout(docs)))) if docs else []
        if not any(trees):
            raise InputError(f"{self.name} needs training data with whole trees")
        if partial_trees := trees.count(None):
            warnings.warn(f"{partial_trees} sentences have no whole tree to learn", stacklevel=2)
        vectors = dict(vectors or {})
        if own := self.vocab.vectors.key2row:
            table, strings = self.vocab.vectors.data, self.vocab.strings
            vectors["words"] = {form_key(strings[key]): table[row] for key, row in own.items()}
        relations = {name for tree in trees if tree for name in tree.relations}
        self.cfg["relations"] = [ROOT, *sorted(relations - {ROOT} | {UNNAMED})]
        self.cfg["names"] = names = collect_names(docs, vectors)
        self.allocate()
        shim: Any = shims_of(self.model)["words"]
        for kind, given in vectors.items():
            shim.module.load_vectors(kind, names[kind], given)

    def allocate(self, **sizes: int) -> None:
        self.lexicon = Lexicon(self.cfg["names"])
        super().allocate(n_relations=len(self._relations), **self.lexicon.sizes)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Score the trees. In a pipeline with no tagger, parse the references' words and tags."""
        examples = list(examples)
        if not any(e.predicted.has_annotation(tag) for e in examples for tag in ("POS", "TAG")):
            parsed = self.pipe(without_tree(example.reference) for example in examples)
            examples = [Example(doc, e.reference) for doc, e in zip(parsed, examples, strict=True)]
        scores = score_trees(examples)
        return {name: scores[name] for name in ("uas_f", "las_f")}
