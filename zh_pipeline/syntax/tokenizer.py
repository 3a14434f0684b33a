"""A tokenizer that leaves the work to `zh_segmenter`, since tokenizers do not train."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab

# Marks a Doc as not yet segmented, and saves rebuilding its text from the tokens.
RAW_TEXT = "zh_pipeline.raw_text"


class CharacterTokenizer(DummyTokenizer):
    """Makes a token of each character, which keeps the vocabulary small."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        spaces = [False] * len(text)
        return Doc(self.vocab, words=list(text), spaces=spaces, user_data={RAW_TEXT: text})


@registry.tokenizers("zh_pipeline.CharacterTokenizer.v1")
def create_tokenizer() -> Callable[[Language], CharacterTokenizer]:
    """Give the `[nlp.tokenizer]` of a pipeline with a `zh_segmenter`."""
    return _tokenizer_for


def _tokenizer_for(nlp: Language) -> CharacterTokenizer:
    return CharacterTokenizer(nlp.vocab)


def text_of(doc: Doc) -> str:
    """Give `doc.text`, quickly where the Doc is still raw."""
    text = doc.user_data.get(RAW_TEXT)
    return text if text is not None and len(text) == len(doc) else doc.text
