"""What the encoder sees of each unit: a code, and the listed words around it."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from zh_pipeline.syntax.layout import Layout
from zh_pipeline.syntax.word_index import WordIndex
from zh_pipeline.text.script import fold
from zh_pipeline.text.units import SHAPES, code_points
from zh_pipeline.text.vietnamese import canonical

N_CODES = 0x10000
N_MATCH_FEATURES = 24
_N_FOLDED = 0x20000
_EMOJI_CODE = SHAPES.index("☺") + 1
_RARE_HAN_CODE = 0xFFFD
_FIRST_SYLLABLE_CODE = len(SHAPES) + 1
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


class Features:
    """Codes the units of one kind of writing, and matches words."""

    index: WordIndex

    def codes(self, layout: Layout) -> np.ndarray:
        """Give the code of each unit, below `N_CODES`."""
        raise NotImplementedError

    def names(self) -> list[str]:
        """Spell each code, for a pretrained vocabulary to look up."""
        raise NotImplementedError

    def word_starts(self, layout: Layout, guessed: np.ndarray) -> np.ndarray:
        """Flag the units that open a word: the network's guesses, as far as spelling allows."""
        return guessed | layout.units.opens_word

    def __call__(self, codes: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, ...]:
        """Give the encoder's inputs for sentences laid end to end."""
        return codes, self.index.match(self.caseless(codes), lengths), lengths

    def caseless(self, codes: np.ndarray) -> np.ndarray:
        """Give the codes under which words are listed."""
        return codes

    def spell(self, words: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        """Give the caseless codes of some words end to end, and each word's number of units."""
        raise NotImplementedError

    def arrays(self) -> dict[str, np.ndarray]:
        """Give what is saved besides the words."""
        raise NotImplementedError

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez_compressed(file, keys=self.index.keys, lists=self.index.lists, **self.arrays())  # type: ignore[arg-type]
        return file.getvalue()


class CharacterFeatures(Features):
    """For Chinese: a code is a folded character, or a shape.

    The folding is saved with the model, so that another release of OpenCC cannot change it.
    """

    def __init__(self, shifts: np.ndarray | None = None) -> None:
        if shifts is not None:
            self._folding = shifts + np.arange(len(shifts), dtype=np.int32)
            return
        codes = [code for code in range(N_CODES) if not 0xD800 <= code <= 0xDFFF]
        folding = self._folding = np.full(_N_FOLDED + 1, _EMOJI_CODE, np.int32)
        folding[codes] = code_points(fold("".join(map(chr, codes))))
        folding[folding >= N_CODES] = folding[_N_FOLDED] = _RARE_HAN_CODE

    def codes(self, layout: Layout) -> np.ndarray:
        return self._folding.take(layout.units.codes, mode="clip")

    def names(self) -> list[str]:
        return ["", *SHAPES, *map(chr, range(len(SHAPES) + 1, N_CODES))]

    def spell(self, words: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        words = list(words)
        codes = self._folding.take(code_points("".join(words)), mode="clip")
        return codes, np.array([len(word) for word in words], np.int64)

    def arrays(self) -> dict[str, np.ndarray]:
        return {"shifts": self._folding - np.arange(len(self._folding), dtype=np.int32)}


class SyllableFeatures(Features):
    """For Vietnamese: a listed syllable has an even code, and the next one when capitalised."""

    def __init__(self, syllables: Sequence[str]) -> None:
        self._syllables = list(syllables)

    @cached_property
    def _code_of(self) -> dict[str, int]:
        return {s: _FIRST_SYLLABLE_CODE + 2 * i for i, s in enumerate(self._syllables)}

    def codes(self, layout: Layout) -> np.ndarray:
        units = layout.units
        spans = zip(units.starts.tolist(), units.ends.tolist(), strict=True)
        forms = [layout.text[start:end] for start, end in spans]
        shapes = dict(zip(forms, units.codes.tolist(), strict=True))
        code_of = {form: self._code(canonical(form), shape) for form, shape in shapes.items()}
        return np.array([code_of[form] for form in forms], np.int32)

    def _code(self, form: str, shape: int) -> int:
        if code := self._code_of.get(form.lower()):
            return code + form[0].isupper()
        return shape if len(form) > 1 and shape < _FIRST_SYLLABLE_CODE else 0

    def names(self) -> list[str]:
        return ["", *SHAPES, *(form for s in self._syllables for form in (s, s.capitalize()))]

    def word_starts(self, layout: Layout, guessed: np.ndarray) -> np.ndarray:
        """A word may run on across one space or line break between letters. `1,2` is a number."""
        units, text = layout.units, layout.text
        breaks = units.opens_word.copy()
        is_letters = np.array([text[start].isalpha() for start in units.starts.tolist()], bool)
        is_letters &= units.codes != SHAPES.index("http") + 1
        gaps = units.starts[1:] - units.ends[:-1]
        is_tab = code_points(text)[units.starts[1:] - 1] == ord("\t")
        breaks[1:] &= (gaps != 1) | is_tab | ~is_letters[1:] | ~is_letters[:-1]
        starts = guessed | breaks
        for comma in _DECIMAL_COMMA.finditer(text):
            starts[slice(*units.starts.searchsorted([comma.start(), comma.end() + 1]))] = False
        return starts

    def caseless(self, codes: np.ndarray) -> np.ndarray:
        return codes & ~1

    def spell(self, words: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        spelt = ([self._code_of.get(s, 0) for s in canonical(w).lower().split()] for w in words)
        known = [codes for codes in spelt if all(codes)]
        codes = np.array([code for codes in known for code in codes], np.int32)
        return codes, np.array([len(codes) for codes in known], np.int64)

    def arrays(self) -> dict[str, np.ndarray]:
        return {"syllables": np.array(self._syllables)}


def build_features(
    dictionary: Iterable[str] = (), corpus_words: Iterable[str] = (), syllables: Sequence[str] = ()
) -> Features:
    """Index two word lists: a dictionary's, and one cut as the treebank cuts words."""
    features = SyllableFeatures(syllables) if syllables else CharacterFeatures()
    features.index = WordIndex.build(features.spell(dictionary), features.spell(corpus_words))
    return features


def load_features(data: bytes) -> Features:
    """Restore what `Features.to_bytes` gave."""
    saved: Mapping[str, np.ndarray] = np.load(io.BytesIO(data))
    features = (
        SyllableFeatures(saved["syllables"].tolist())
        if "syllables" in saved
        else CharacterFeatures(saved["shifts"])
    )
    features.index = WordIndex(saved["keys"], saved["lists"])
    return features
