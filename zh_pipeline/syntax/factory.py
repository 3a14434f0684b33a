"""What spaCy imports for every `Language()`: keep it light, and import the rest late."""

from typing import TYPE_CHECKING, Any

from spacy.language import Language
from thinc.api import Model

from zh_pipeline.errors import InputError
from zh_pipeline.syntax import architectures  # noqa: F401  (registers them)

if TYPE_CHECKING:
    from zh_pipeline.syntax.parser import Parser
    from zh_pipeline.syntax.segmenter import Segmenter


@Language.factory(
    "zh_segmenter",
    assigns=["token.is_sent_start", "doc.sents"],
    retokenizes=True,
    default_config={
        "model": {"@architectures": "zh_pipeline.OnnxEncoder.v1"},
        "user_dictionary": None,
        "unit": "sentence",
    },
    default_score_weights={"words_f": 1.0, "sentences_f": 0.0},
)
def make_segmenter(
    nlp: Language, name: str, model: Model, user_dictionary: Any, unit: str
) -> "Segmenter":
    """Create a segmenter. With the default model it has the bundled weights."""
    from zh_pipeline.syntax.segmenter import UNIT_RULES, Segmenter
    from zh_pipeline.syntax.user_dictionary import DictionaryFile

    if unit not in UNIT_RULES:
        raise InputError(f"unknown unit {unit!r}; choose from {', '.join(UNIT_RULES)}")
    by_character = getattr(nlp.tokenizer, "segmenter", None) == "char"
    segmenter = Segmenter(nlp.vocab, model, name, by_character, unit).with_bundled_weights()
    if isinstance(user_dictionary, DictionaryFile):
        segmenter.user_dictionary.add_file(user_dictionary)
    elif isinstance(user_dictionary, str):
        raise InputError("user_dictionary takes words, or a zh_pipeline.user_dictionary.v1 block")
    else:
        segmenter.add_words(user_dictionary or ())
    return segmenter


@Language.factory(
    "zh_parser",
    assigns=[
        *(f"token.{name}" for name in ("pos", "tag", "morph", "lemma", "head", "dep")),
        *("token.ent_iob", "token.ent_type", "doc.ents"),
    ],
    default_config={"model": {"@architectures": "zh_pipeline.OnnxParser.v1"}},
    default_score_weights={
        **{"upos_f": 0.2, "xpos_f": None, "lemma_f": None, "uas_f": 0.0, "las_f": 0.7},
        **{"ents_f": 0.1, "ents_p": None, "ents_r": None, "ents_per_type": None},
    },
)
def make_parser(nlp: Language, name: str, model: Model) -> "Parser":
    """Create a parser on the encoder of the pipeline's segmenter, or else of the bundled one."""
    from zh_pipeline.syntax.architectures import onnx_encoder
    from zh_pipeline.syntax.noun_chunks import noun_chunks
    from zh_pipeline.syntax.parser import Parser
    from zh_pipeline.syntax.segmenter import Segmenter

    segmenters = [pipe for _, pipe in nlp.components if isinstance(pipe, Segmenter)]
    if not segmenters:
        segmenters = [Segmenter(nlp.vocab, onnx_encoder(), "zh_segmenter").with_bundled_weights()]
    if nlp.lang != "vi":  # the rules are for a language whose nouns end their phrases
        nlp.vocab.get_noun_chunks = noun_chunks  # type: ignore[assignment]
    return Parser(nlp.vocab, model, name, segmenters[-1]).with_bundled_weights()
