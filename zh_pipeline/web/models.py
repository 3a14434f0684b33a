"""The methods of one pipeline, or the bundled ones where it lacks a component."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spacy.language import Language

from zh_pipeline.alignment.aligner import Aligner
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.salience.words import analyse


class Models:
    """Every task shares the pipeline. A request changes nothing here."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp
        self._components: dict[str, Any] = dict(nlp.pipeline)
        salience = self._components.get("zh_salience")
        self.summarizer: Summarizer = salience.summarizer if salience else Summarizer()
        store = salience.store if salience else Store()
        analyser = partial(analyse, nlp=nlp, is_own=True)
        self.blank_document = Document([], store=store, analyser=analyser)

    def aligner(self, **settings: str | None) -> Aligner:
        """Return the pipeline's aligner, with the settings that are not None."""
        component = self._components.get("zh_aligner")
        chosen = self._settings(component, ("method", "unit", "encoder"), settings)
        aligner = Aligner(**chosen)
        if component:
            aligner.own_lexicons = component.aligner.own_lexicons
        return aligner

    def miner(self, **settings: str | float | None) -> Miner:
        """Return the pipeline's phrase miner, likewise."""
        component = self._components.get("zh_phrase_aligner")
        names = "language", "threshold", "classifier", "encoder"
        chosen = self._settings(component, names, settings)
        return Miner(nlp=self.nlp, lexicons=self.aligner().own_lexicons.values(), **chosen)

    @staticmethod
    def _settings(component: Any, names: Sequence[str], given: dict[str, Any]) -> dict[str, Any]:
        saved = {name: getattr(component, name) for name in names} if component else {}
        return saved | {name: value for name, value in given.items() if value is not None}
