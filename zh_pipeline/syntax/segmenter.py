"""The `zh_segmenter` component: words and sentences."""

import uuid
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from zh_pipeline.runtime.network import shims_of
from zh_pipeline.syntax import architectures  # noqa: F401  (registers them)
from zh_pipeline.syntax.encoding import Encoding
from zh_pipeline.syntax.features import Features, build_features, load_features
from zh_pipeline.syntax.layout import Layout, Words, build_docs
from zh_pipeline.syntax.network_pipe import NetworkPipe
from zh_pipeline.syntax.scoring import score_words
from zh_pipeline.syntax.targets import Targets
from zh_pipeline.syntax.token_arrays import write_tokens
from zh_pipeline.syntax.tokenizer import RAW_TEXT
from zh_pipeline.syntax.user_dictionary import UserDictionary
from zh_pipeline.text.clauses import clause_spans
from zh_pipeline.text.sentences import sentence_spans

_BOUNDARY_LOSS_WEIGHT = 2.0  # one wrong boundary spoils two words and their arcs
UNIT_RULES = {"sentence": sentence_spans, "clause": clause_spans}


class Segmenter(NetworkPipe):
    """Cuts raw text into words with a network, and into sentences by rule."""

    factory_name = "zh_segmenter"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        after_character_tokenizer: bool = False,
        unit: str = "sentence",
    ) -> None:
        super().__init__(vocab, model, name)
        self.after_character_tokenizer = after_character_tokenizer
        self.unit = unit
        self.user_dictionary = UserDictionary()
        self.has_listener = False
        self._features: Features | None = None
        self._latest = _LatestEncoding()

    @property
    def features(self) -> Features:
        if self._features is None:
            raise ValueError(f"{self.name} has no weights: initialize or load it")
        return self._features

    def add_words(self, words: Mapping[str, str | None] | Iterable[str]) -> None:
        """Keep each of these whole. A mapping may give a word's tag, in jieba's or UD's set."""
        self.user_dictionary.add(words)

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        return self.set_annotations(docs, self.predict(docs))

    def predict(self, docs: Sequence[Doc], is_train: bool = False) -> Encoding:
        """Encode the documents, in the sentences that they have or else those of the rules."""
        layout = Layout(docs)
        starts = [
            offset + start
            for doc, text, offset in zip(docs, layout.texts, layout.offsets, strict=False)
            for start in self._sentence_starts(doc, text)
        ]
        return Encoding.run(self.model, self.features, layout, layout.mark(starts), is_train)

    def set_annotations(self, docs: Sequence[Doc], encoding: Encoding) -> list[Doc]:
        """Give a new Doc for each raw one, since merging tokens in place takes quadratic time."""
        layout, scores = encoding.layout, encoding.boundaries
        opens_sentence = encoding.opens_sentence.copy()
        opens_word = self.features.word_starts(layout, scores[:, 1] > scores[:, 0]) | opens_sentence
        for first, after in self.user_dictionary.find(layout):
            opens_word[first + 1 : after] = opens_sentence[first + 1 : after] = False
            opens_word[first] = opens_word[after : after + 1] = True

        are_raw = [self._is_raw(doc) for doc in docs]
        results = build_docs(docs, layout, opens_word, opens_sentence) if any(are_raw) else [*docs]
        for i, (source, text) in enumerate(zip(docs, layout.texts, strict=True)):
            if are_raw[i]:
                results[i].user_data = {k: v for k, v in source.user_data.items() if k != RAW_TEXT}
                results[i].cats, results[i]._context = source.cats, source._context
            else:
                results[i] = self._with_sentences(source, text)
        if self.has_listener:
            self._latest.keep(results, encoding)
        return results

    def encoding_of(self, docs: Sequence[Doc], is_train: bool = False) -> Encoding:
        """Hand a listener the latest encoding, or encode again if that was of other documents."""
        if encoding := self._latest.take(docs, is_train):
            return encoding
        encoding = self.predict(docs, is_train)
        if not is_train:
            for doc, text in zip(docs, encoding.layout.texts, strict=True):
                self._with_sentences(doc, text)  # the segmenter may not have run
        return encoding

    def _sentence_starts(self, doc: Doc, text: str) -> list[int]:
        if _has_sentences(doc):
            return [sentence.start_char for sentence in doc.sents]
        return [start for start, _ in UNIT_RULES[self.unit](text)]

    def _with_sentences(self, doc: Doc, text: str) -> Doc:
        """Mark sentences on given words, unless they are given too."""
        if len(doc) and not _has_sentences(doc):
            starts = set(self._sentence_starts(doc, text)[1:])
            flags = [1 if token.i == 0 or token.idx in starts else -1 for token in doc]
            write_tokens(doc, [SENT_START], np.array(flags))
        return doc

    def _is_raw(self, doc: Doc) -> bool:
        if RAW_TEXT in doc.user_data:
            return True
        is_sourced = doc.vocab is not self.vocab  # into a pipeline whose tokenizer we never saw
        may_be_raw = self.after_character_tokenizer or is_sourced
        return may_be_raw and all(len(t) == 1 or t.is_space for t in doc)

    def learn(self, docs: list[Doc]) -> float:
        """Learn word boundaries. The backward pass waits for the parser to add its gradient."""
        encoding, loss = self.predict(docs, is_train=True), 0.0
        if len(encoding.boundaries):
            loss, encoding.d_boundaries = self.get_loss(docs, encoding)
        self._latest.keep(docs, encoding)
        return loss

    def get_loss(self, docs: Sequence[Doc], encoding: Encoding) -> tuple[float, np.ndarray]:
        """Compare the boundary scores with the words of the reference documents."""
        layout = encoding.layout
        opens_word = layout.mark(Words.of(docs, layout).starts)
        targets = Targets.gold(opens_word, np.ones(len(opens_word), bool))
        targets.overlay(docs, "boundaries", layout.units.starts.searchsorted(layout.offsets))
        return targets.loss(encoding.boundaries, _BOUNDARY_LOSS_WEIGHT / len(opens_word))

    def finish_update(self, sgd: Optimizer) -> None:
        self._latest.drop()
        self.model.finish_update(sgd)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        start_from: str | None = None,
        word_lists: dict[str, list[str]] | None = None,
    ) -> None:
        """Start afresh, or from a trained pipeline. Exported weights stay as they are."""
        if not self.is_trainable:
            return
        if start_from:
            self.from_files(self.read_start(start_from))
        else:
            self._features = build_features(**word_lists or {})
            self.allocate()
            shims_of(self.model)["encoder"].load_pretrained(self.features.names())
        self.cfg["encoder_id"] = uuid.uuid4().hex

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return score_words(examples)

    def to_files(self) -> dict[str, bytes]:
        return super().to_files() | {
            "features.npz": self.features.to_bytes(),
            "user_dictionary.json": self.user_dictionary.to_bytes(),
        }

    def from_files(self, files: Mapping[str, bytes]) -> Self:
        super().from_files(files)
        self._features = load_features(files["features.npz"])
        self.user_dictionary.add_saved(files["user_dictionary.json"])
        self._latest.drop()
        return self


class _LatestEncoding:
    """Holds one batch's encoding for as long as it takes the parser to ask for it."""

    def __init__(self) -> None:
        self._kept: list[tuple[list[weakref.ref], Encoding]] = []

    def keep(self, docs: Sequence[Doc], encoding: Encoding) -> None:
        self.drop()
        self._kept = [([weakref.ref(doc) for doc in docs], encoding)]

    def take(self, docs: Sequence[Doc], is_train: bool) -> Encoding | None:
        for references, encoding in self._kept:
            same_docs = [id(reference()) for reference in references] == [id(d) for d in docs]
            if same_docs and is_train == (encoding.d_states is not None):
                self._kept = []
                return encoding
        return None

    def drop(self) -> None:
        kept, self._kept = self._kept, []
        for _, encoding in kept:
            encoding.backpropagate()  # in training, when no parser took it

    def __reduce__(self) -> tuple[type, tuple]:
        return _LatestEncoding, ()


def _has_sentences(doc: Doc) -> bool:
    return RAW_TEXT not in doc.user_data and bool(doc.to_array(SENT_START)[1:].any())
