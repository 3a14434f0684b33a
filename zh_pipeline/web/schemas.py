"""The rows as OpenAPI describes them. The commands' own readers and writers handle them."""

from typing import Any

from pydantic import BaseModel, Field

Side = str | list[str]


class Refusal(BaseModel):
    """What is wrong with a request, in one line."""

    detail: str


class _Row(BaseModel):
    id: Any = Field(0, description="Comes back as it was given.")


class Text(_Row):
    """A document."""

    text: str = Field(examples=["台積電今天宣布在高雄興建新廠。"])


class TextOrSentences(_Row):
    """A document as `text`, or as `sentences` that are not cut again."""

    text: str | None = None
    sentences: list[str] | None = None


class Pair(_Row):
    """`zh`, and `en` or `vi`. A list holds segments, tokens or paragraphs that are kept."""

    zh: Side = Field(examples=["我昨天買了書。它很貴。"])
    en: Side | None = Field(None, examples=["I bought a book yesterday. It was dear."])
    vi: Side | None = None


class _Stretch(BaseModel):
    text: str
    start: int = Field(description="Counts the code points of the document.")
    end: int


class Token(_Stretch):
    """A word."""

    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int | None = Field(description="An index into `tokens`; null for the root.")
    deprel: str


class Entity(_Stretch):
    """A name."""

    label: str


class ParsedSentence(_Stretch):
    """A sentence with its tree."""

    tokens: list[Token]
    entities: list[Entity]


class Parsed(_Row):
    """A row of `parse`."""

    sentences: list[ParsedSentence]


class RankedSentence(BaseModel):
    """`start` and `end` are offsets in a text, or seconds in subtitles."""

    text: str
    rank: int = Field(description="Its place in the order of selection, from 0.")
    salience: float
    selected: bool
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    source: Any = Field(None, description="With `together`, the id of its document.")


class Section(BaseModel):
    """The sentences from `first` to `last` are on one topic."""

    first: int
    last: int
    start: float | None = None
    end: float | None = None
    keywords: list[str]
    summary: list[str]


class Summarized(_Row):
    """A row of `summarize`."""

    summary: list[str]
    sentences: list[RankedSentence]
    keywords: list[str] | None = None
    sections: list[Section] | None = None


class Bead(BaseModel):
    """The indices of segments that translate each other."""

    zh: list[int]
    en: list[int] | None = None
    vi: list[int] | None = None
    confidence: float


class Aligned(_Row):
    """A row of `align`. A side that came as one string comes back as segments."""

    beads: list[Bead]
    zh: list[str] | None = None
    en: list[str] | None = None
    vi: list[str] | None = None
    zh_offsets: list[tuple[int, int]] | None = None
    en_offsets: list[tuple[int, int]] | None = None
    vi_offsets: list[tuple[int, int]] | None = None
    warning: str | None = None


class Linked(_Row):
    """A row of `links`: the tokens, and pairs of indices into them."""

    zh: list[str]
    en: list[str] | None = None
    vi: list[str] | None = None
    links: list[tuple[int, int]]
    scores: list[float]


class _Phrases(BaseModel):
    zh: str
    en: str | None = None
    vi: str | None = None
    score: float


class Term(_Phrases):
    """A row of `glossary`."""

    count: int
    zh_example: str
    en_example: str | None = None
    vi_example: str | None = None


class PhrasePair(_Phrases):
    """One occurrence of two phrases that translate each other."""

    count: int
    zh_sentence: str
    en_sentence: str | None = None
    vi_sentence: str | None = None
    zh_offsets: tuple[int, int]
    en_offsets: tuple[int, int] | None = None
    vi_offsets: tuple[int, int] | None = None


class Mined(_Row):
    """A row of `phrases`."""

    pairs: list[PhrasePair]
    warning: str | None = None
