"""Write a batch's predictions to its documents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, LEMMA, ORTH, POS, TAG
from spacy.parts_of_speech import SPACE
from spacy.tokens import Doc
from spacy.util import filter_spans
from spacy.vocab import Vocab

from zh_pipeline.syntax import lemmas
from zh_pipeline.syntax.labels import Labels
from zh_pipeline.syntax.layout import Words
from zh_pipeline.syntax.token_arrays import label_id, read_tokens, write_tokens

_COLUMNS = [POS, TAG, DEP, HEAD, ENT_IOB, ENT_TYPE, LEMMA]


@dataclass(frozen=True)
class Parses:
    """A class for each word of a batch, and its head as an index among those words."""

    words: Words
    tags: np.ndarray
    entities: np.ndarray
    heads: np.ndarray
    relations: np.ndarray


def write_parses(docs: Sequence[Doc], parses: Parses, labels: Labels) -> None:
    """Set tags, lemmas, trees and entities. Entities that are already set take precedence."""
    tokens, bounds = parses.words.tokens, parses.words.token_bounds
    before = read_tokens(docs, [ORTH, ENT_TYPE])
    table = np.zeros((len(before), len(_COLUMNS)), np.uint64)
    pos, tag, dep, head, iob, entity, lemma = table.T
    lemma[:] = before[:, 0]
    pos[tokens], tag[tokens] = labels.pos_ids[parses.tags], labels.tag_ids[parses.tags]
    dep[tokens] = labels.relation_ids[parses.relations]
    head[tokens] = tokens[parses.heads] - tokens
    iob[tokens], entity[tokens] = (
        labels.iob_ids[parses.entities],
        labels.entity_ids[parses.entities],
    )
    if len(tokens) < len(table):
        _attach_whitespace(docs[0].vocab, table, parses.words, labels)

    for doc, start, end in zip(docs, bounds, bounds[1:], strict=False):
        preset = doc.ents if before[start:end, 1].any() else ()
        write_tokens(doc, _COLUMNS, table[start:end])
        if preset:
            taken = {token.i for span in preset for token in span}
            free = [e for e in doc.ents if taken.isdisjoint(range(e.start, e.end))]
            doc.set_ents(filter_spans([*preset, *free]))
    _write_features(docs, parses, labels)


def whitespace_anchors(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """Give each whitespace token and its head: the word before it, or else its sentence's first."""
    sentences = words.token_sentences
    is_space = np.ones(len(sentences), bool)
    is_space[words.tokens] = False
    spaces = is_space.nonzero()[0]
    # A last entry stands for "no word": its sentence matches none.
    neighbours, owners = np.append(words.tokens, 0), np.append(sentences[words.tokens], -1)
    following, own = words.tokens.searchsorted(spaces), sentences[spaces]
    fallback = np.where(
        owners[following] == own, neighbours[following], sentences.searchsorted(own)
    )
    return spaces, np.where(owners[following - 1] == own, neighbours[following - 1], fallback)


def _attach_whitespace(vocab: Vocab, table: np.ndarray, words: Words, labels: Labels) -> None:
    pos, tag, dep, head, iob, entity, _ = table.T
    spaces, anchors = whitespace_anchors(words)
    pos[spaces], tag[spaces] = SPACE, label_id(vocab, "_SP")
    head[spaces] = anchors - spaces
    dep[spaces] = np.where(
        anchors == spaces, labels.relation_ids[0], np.uint64(label_id(vocab, "dep"))
    )
    following = np.append(words.tokens, 0)[words.tokens.searchsorted(spaces)]
    sentences = words.token_sentences
    inside = (
        (following > spaces) & (sentences[following] == sentences[spaces]) & (iob[following] == 1)
    )
    iob[spaces] = np.where(inside, 1, labels.iob_ids[0])
    entity[spaces] = entity[following] * inside


def _write_features(docs: Sequence[Doc], parses: Parses, labels: Labels) -> None:
    """Visit the few words with features or a lemma of their own: `from_array` is slow at these."""
    chosen = (labels.has_features | labels.has_own_lemma)[parses.tags].nonzero()[0]
    tokens, bounds = parses.words.tokens[chosen], np.array(parses.words.token_bounds)
    owners = bounds.searchsorted(tokens, "right") - 1
    places = (tokens - bounds[owners]).tolist()
    for owner, place, tag in zip(
        owners.tolist(), places, parses.tags[chosen].tolist(), strict=True
    ):
        token = docs[owner][place]
        token.set_morph(labels.morph_ids[tag] or None)
        if labels.has_own_lemma[tag]:
            token.lemma_ = lemmas.lemma(token.text, labels.upos[tag], labels.features[tag])
