"""The `zh_parser` component: tags, lemmas, entities and a labelled tree."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from zh_pipeline.errors import InputError
from zh_pipeline.syntax.annotations import Parses, write_parses
from zh_pipeline.syntax.batching import chunks_by_length, cut_pieces
from zh_pipeline.syntax.encoding import Encoding
from zh_pipeline.syntax.hints import Hints
from zh_pipeline.syntax.labels import LabelNames, Labels, collect_labels
from zh_pipeline.syntax.layout import Words
from zh_pipeline.syntax.network_pipe import NetworkPipe
from zh_pipeline.syntax.scoring import score_trees
from zh_pipeline.syntax.segmenter import Segmenter
from zh_pipeline.syntax.targets import Targets

_LONGEST_PIECE = 128  # decoding is cubic in this
_CHUNK_WORDS = 1024


@dataclass(frozen=True)
class ChunkScores:
    """The scores of some sentences' words, with the best tree's relations."""

    words: np.ndarray  # indices among the batch's words
    lengths: np.ndarray
    firsts: np.ndarray  # for each word, its sentence's first word in the chunk
    tags: np.ndarray
    entities: np.ndarray
    arcs: np.ndarray
    heads: np.ndarray  # indices in the chunk
    relations: np.ndarray


class Parser(NetworkPipe):
    """A graph-based parser that listens to the segmenter's encoder."""

    factory_name = "zh_parser"
    classes: Labels

    def __init__(self, vocab: Vocab, model: Model, name: str, segmenter: Segmenter) -> None:
        super().__init__(vocab, model, name)
        self.segmenter = segmenter
        segmenter.has_listener = True

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(name for names in self.label_data.values() for name in names)

    @property
    def label_data(self) -> LabelNames:
        return self.cfg.get("labels", {})

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        self.set_annotations(docs, self.predict(docs))
        return docs

    def predict(self, docs: Sequence[Doc]) -> Parses:
        """Parse the words and sentences that the documents have."""
        if self.cfg.get("encoder_id") != self.segmenter.cfg.get("encoder_id"):
            raise InputError(f"{self.name} needs the zh_segmenter that it was trained with")
        encoding = self.segmenter.encoding_of(docs)
        words = Words.of(docs, encoding.layout)
        hints = Hints(docs, encoding.layout, words, self.segmenter.user_dictionary)
        return self.decode(words, self.score_chunks(encoding, words), hints)

    def score_chunks(self, encoding: Encoding, words: Words) -> Iterator[ChunkScores]:
        """Run the networks on a few sentences of like length at a time."""
        from zh_pipeline.syntax.kernels import eisner

        scorer, labeller = self.model.get_ref("scorer"), self.model.get_ref("labeller")
        for chunk, lengths, firsts, edges in _chunks(encoding, words):
            tags, entities, arcs, *sides = scorer.predict((encoding.states, edges, lengths))
            heads = eisner(arcs, lengths) + firsts
            (relations,) = labeller.predict((*sides, heads))
            yield ChunkScores(chunk, lengths, firsts, tags, entities, arcs, heads, relations)

    def decode(
        self, words: Words, chunks: Iterable[ChunkScores], hints: Hints | None = None
    ) -> Parses:
        """Choose the best classes, and join the pieces of each long sentence into one tree."""
        from zh_pipeline.syntax.kernels import viterbi

        tags, entities, heads, relations = np.zeros((4, len(words.tokens)), np.int64)
        for chunk in chunks:
            if hints:
                hints.apply(chunk.words, chunk.tags, chunk.entities, self.classes)
            tags[chunk.words] = best_tags = chunk.tags.argmax(1)
            entities[chunk.words] = viterbi(
                chunk.entities, chunk.lengths, self.classes.entity_moves
            )
            heads[chunk.words] = chunk.words[chunk.heads]
            possible = self.classes.relations_of_tag[best_tags]
            relations[chunk.words] = np.where(possible, chunk.relations, -np.inf).argmax(1)

        roots = (heads == np.arange(len(heads))).nonzero()[0]
        sentences = words.token_sentences[words.tokens[roots]]
        heads[roots] = roots[sentences.searchsorted(sentences)]
        relations[roots] = np.where(heads[roots] == roots, 0, self.classes.joining_relation)
        return Parses(words, tags, entities, heads, relations)

    def set_annotations(self, docs: Sequence[Doc], parses: Parses) -> None:
        write_parses(docs, parses, self.classes)
        for doc in docs:  # a sourced parser meets a vocabulary that has no noun chunks
            doc.noun_chunks_iterator = self.vocab.get_noun_chunks  # type: ignore[attr-defined]

    def learn(self, docs: list[Doc]) -> float:
        """Learn from the documents' own words, and pass the gradient on to the encoder."""
        encoding = self.segmenter.encoding_of(docs, is_train=True)
        words = Words.of(docs, encoding.layout)
        targets, total = self.classes.targets(docs, words), 0.0
        for chunk, lengths, firsts, edges in _chunks(encoding, words, 4 * _CHUNK_WORDS):
            wanted = {task: values[chunk] for task, values in targets.items()}
            inputs = encoding.states, edges, lengths
            loss, d_states = self.get_loss(inputs, firsts, wanted, 1 / len(words.tokens))
            total += loss
            encoding.d_states += d_states
        if self.segmenter.is_trainable:
            encoding.backpropagate()
        return total

    def get_loss(
        self,
        inputs: tuple[np.ndarray, ...],
        firsts: np.ndarray,
        targets: dict[str, Targets],
        scale: float,
    ) -> tuple[float, np.ndarray]:
        """Give one chunk's loss, and its gradient for the encoder's states."""
        (tags, entities, arcs, *sides), back_scorer = self.model.get_ref("scorer")(inputs, True)
        lengths = inputs[-1]
        columns = targets["heads"].classes + (np.arange(len(firsts)) - firsts)[:, None]
        reachable = (columns >= 0) & (columns < lengths.repeat(lengths)[:, None])
        heads = Targets(columns * reachable, targets["heads"].weights * reachable)
        labeller = self.model.get_ref("labeller")
        (relations,), back_labeller = labeller((*sides, heads.classes[:, 0] + firsts), True)

        parts = [
            targets["tags"].loss(tags, scale),
            targets["entities"].loss(entities, scale),
            heads.loss(arcs, scale),
            targets["relations"].loss(relations, scale),
        ]
        gradients = tuple(gradient for _, gradient in parts)
        (d_states,) = back_scorer((*gradients[:3], *back_labeller(gradients[3:])))
        return sum(loss for loss, _ in parts), d_states

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        start_from: str | None = None,
        labels: LabelNames | None = None,
    ) -> None:
        """Start afresh, or from a trained pipeline, adding the labels that it lacks."""
        if not self.is_trainable:
            return
        files = self.read_start(start_from) if start_from else {}
        known = json.loads(files["cfg"])["labels"] if files else labels
        names = collect_labels((example.reference for example in get_examples()), known)
        if not names["tags"]:
            raise InputError(f"{self.name} needs training data with parts of speech")
        self.cfg.update(labels=names, encoder_id=self.segmenter.cfg.get("encoder_id"))
        self.allocate()
        if files:
            self.from_files(files | {"cfg": self.to_files()["cfg"]})

    def allocate(self, **sizes: int) -> None:
        self.classes = Labels(self.vocab, self.cfg["labels"])
        super().allocate(**self.classes.sizes)

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return score_trees(examples)


def _chunks(
    encoding: Encoding, words: Words, size: int = _CHUNK_WORDS
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]]:
    edges = np.stack([words.first_units, words.last_units], 1)
    pieces = cut_pieces(words.opens_sentence, encoding.is_pause[words.last_units], _LONGEST_PIECE)
    for chunk, lengths in chunks_by_length(pieces, size):
        yield chunk, lengths, (lengths.cumsum() - lengths).repeat(lengths), edges[chunk]
