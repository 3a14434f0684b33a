"""What is known of some words without the network: from the user dictionary, or from their form."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from zh_pipeline.syntax.labels import Labels
from zh_pipeline.syntax.layout import Layout, Words
from zh_pipeline.syntax.user_dictionary import UserDictionary
from zh_pipeline.text.units import is_compound_number, is_symbol

_DECISIVE = 1e3


class Hints:
    """A part of speech, and perhaps an entity type, for a few of a batch's words."""

    def __init__(
        self, docs: Sequence[Doc], layout: Layout, words: Words, dictionary: UserDictionary
    ) -> None:
        # The treebank has next to no emoji, addresses or clock times to learn from.
        codes = layout.units.codes[words.first_units] * (words.first_units == words.last_units)
        self._hints: dict[int, tuple[str | None, str | None]] = {}
        for upos, flags in (("SYM", is_symbol(codes)), ("NUM", is_compound_number(codes))):
            self._hints |= dict.fromkeys(flags.nonzero()[0].tolist(), (upos, None))
        if dictionary.has_tags:
            forms = [token.text for doc in docs for token in doc]
            for word, token in enumerate(words.tokens.tolist()):
                if any(hint := dictionary.tag_of(forms[token])):
                    self._hints[word] = hint
        self._has_hint = np.zeros(len(codes), bool)
        self._has_hint[list(self._hints)] = True

    def apply(
        self, words: np.ndarray, tags: np.ndarray, entities: np.ndarray, labels: Labels
    ) -> None:
        """Raise the scores of the hinted classes, where the model has such classes."""
        for row in self._has_hint[words].nonzero()[0]:
            upos, entity = self._hints[words[row]]
            tags[row] += [_DECISIVE * (name == upos) for name in labels.upos]
            if entity is not None and entity in labels.names["entities"]:
                entities[row, labels.whole_entity_class(entity)] += _DECISIVE
