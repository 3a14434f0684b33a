"""The `zh_aligner` component. It loads nothing until a `Doc` has a translation."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from zh_pipeline.alignment import storage
from zh_pipeline.alignment.extensions import store_result, stored_result
from zh_pipeline.alignment.methods import LEXICAL, bead_methods, find_method
from zh_pipeline.alignment.pairing import sides_of
from zh_pipeline.alignment.segments import Segments, check_unit

if TYPE_CHECKING:
    from zh_pipeline.alignment.aligner import Aligner, Alignment


class AlignerComponent:
    """Aligns a `Doc` with `Doc._.translation`, and sets `Doc._.beads` and `Doc._.links`."""

    def __init__(
        self, name: str, *, method: str, unit: str, encoder: str | None, links: bool
    ) -> None:
        check_unit(unit)
        if method != LEXICAL:
            find_method(bead_methods, method, LEXICAL)
        self.name, self.method, self.unit, self.encoder, self.links = (
            name,
            method,
            unit,
            encoder,
            links,
        )
        self._lexicons: dict[str, bytes] = {}  # the user's, serialized, by file name
        self._aligner: Aligner | None = None

    @property
    def aligner(self) -> "Aligner":
        """What does the work, and can do so without a `Doc`."""
        if self._aligner is None:
            from zh_pipeline.alignment.aligner import Aligner
            from zh_pipeline.alignment.lexicon import Lexicon

            own = [Lexicon.from_bytes(data, self.name) for data in self._lexicons.values()]
            self._aligner = Aligner(self.method, self.unit, encoder=self.encoder)
            self._aligner.own_lexicons = {lexicon.language: lexicon for lexicon in own}
        return self._aligner

    def __call__(self, doc: Doc) -> Doc:
        """Align a `Doc` that has a translation, and pass any other on as it is."""
        if doc._.translation is not None:
            self.set_annotations(doc, self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> "Alignment":
        """Align a `Doc`, without changing it."""
        return self.aligner.align(*sides_of(doc))

    def set_annotations(self, doc: Doc, alignment: "Alignment") -> None:
        """Store the beads, and link their words."""
        from zh_pipeline.alignment.bead_links import link_beads

        if alignment.warning:
            warnings.warn(f"{self.name}: {alignment.warning}", stacklevel=2)
        links = link_beads(self.aligner, alignment, _words(doc)) if self.links else []
        store_result(doc, alignment, links)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        pairs: Sequence[Sequence[str]] | None = None,
    ) -> None:
        """Start from the bundled lexicon, and learn from `pairs` and the examples' beads."""
        self._use({})
        known = [(zh, other) for zh, other in pairs or ()]
        for example in get_examples() if get_examples else ():
            known += [
                ("".join(span.text for span in bead.zh), " ".join(bead.translation))
                for bead in example.reference._.beads
                if bead.zh and bead.translation
            ]
        if known:
            self.learn(known)

    def learn(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Improve the lexicon with terms or sentences and their translations."""
        self.aligner.learn(pairs)
        own = self.aligner.own_lexicons.values()
        self._use({f"{lexicon.language.code}.lexicon": lexicon.to_bytes() for lexicon in own})

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        """Score exact beads. spaCy's corpus drops the translation, so align the reference anew."""
        score = PRFScore()
        for example in examples:
            if gold := stored_result(example.reference):
                found = self.aligner.align(
                    Segments(example.reference.text, gold["zh_spans"], is_given=True),
                    Segments(gold["translation"], gold["other_spans"], is_given=True),
                )
                score.score_set(_two_sided(found.beads), _two_sided(gold["beads"]))
        values = {"beads_p": score.precision, "beads_r": score.recall, "beads_f": score.fscore}
        return {name: value if len(score) else None for name, value in values.items()}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the lexicons that are not the bundled ones."""
        return storage.dump("saved aligner", {"lexicons": [*self._lexicons.values()]})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "AlignerComponent":
        """Take what `to_bytes` gave."""
        with storage.parsed("saved aligner", data, self.name) as saved:
            return self._use({f"{n}.lexicon": data for n, data in enumerate(saved["lexicons"])})

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the lexicons that are not the bundled ones."""
        for file in _lexicon_files(path):
            file.unlink()
        for name, data in self._lexicons.items():
            Path(path).mkdir(parents=True, exist_ok=True)
            Path(path, name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "AlignerComponent":
        """Load what `to_disk` saved."""
        return self._use({file.name: file.read_bytes() for file in _lexicon_files(path)})

    def _use(self, lexicons: dict[str, bytes]) -> "AlignerComponent":
        self._lexicons, self._aligner = lexicons, None
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_aligner": None}


def _lexicon_files(folder: str | Path) -> list[Path]:
    return sorted(Path(folder).glob("*lexicon"))


def _words(doc: Doc) -> list[tuple[int, int]] | None:
    """Return the offsets of the `Doc`'s words, unless its tokens are still single characters."""
    if not any(len(token) > 1 and "\u3400" <= token.text[0] <= "\u9fff" for token in doc):
        return None
    return [(token.idx, token.idx + len(token)) for token in doc if not token.is_space]


def _two_sided(beads: Iterable[Sequence[Any]]) -> set[tuple[tuple[int, ...], tuple[int, ...]]]:
    return {(tuple(zh), tuple(other)) for zh, other, _ in beads if zh and other}
