"""Read CoNLL-U into spaCy documents."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from zh_pipeline.errors import InputError
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.formats.text import read_lines

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

SENT_ID = re.compile(r"#\s*sent_id\b\s*=?\s*(.*)")
TEXT = re.compile(r"#\s*text\s*=\s*(.*)")

_RANGE_ID = re.compile(r"([0-9]{1,5})-([0-9]{1,5})")
_EMPTY_NODE_ID = re.compile(r"[0-9]+\.[0-9]+")
_ENTITY = re.compile(r"O|[BI]-\S+")


class Word(NamedTuple):
    """One word line. A missing value is the empty string."""

    place: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: str
    deprel: str
    misc: list[str]
    space_after: bool
    entity: str | None


class ConlluSentence(NamedTuple):
    """A sentence as a file gives it, checked. `heads` count from 0; a root is its own head."""

    comments: list[str]
    words: list[Word]
    heads: list[int | None]


def _stop(error: InputError) -> None:
    raise error


def read_conllu(
    path: File,
    vocab: "Vocab",
    encoding: str | None = None,
    on_malformed: Callable[[InputError], None] = _stop,
) -> Iterator["Doc"]:
    """Yield one `Doc` a sentence, with every annotation that the file gives.

    `_` is a missing value. Range lines and empty nodes are skipped, entities come from
    `NE=` in MISC, and the root is labelled `ROOT`, as spaCy expects. A malformed sentence
    ends the reading, unless `on_malformed` takes its error.
    """
    for sentence in read_conllu_sentences(path, encoding, on_malformed):
        try:
            yield _make_doc(sentence, vocab)
        except InputError as error:
            on_malformed(error)


def read_conllu_sentences(
    path: File,
    encoding: str | None = None,
    on_malformed: Callable[[InputError], None] = _stop,
) -> Iterator[ConlluSentence]:
    """Yield the sentences of a file as plain data."""
    name = source_name(path)
    comments: list[str] = []
    for block in _blocks(read_lines(path, encoding)):
        comments += [line.rstrip() for _, line in block if line.startswith("#")]
        try:
            words = _read_words((f"{name}:{n}", line) for n, line in block if line[0] != "#")
            if not words:
                continue
            yield ConlluSentence(comments, _spaced_as_text(words, comments), _read_heads(words))
        except InputError as error:
            on_malformed(error)
        comments = []


def _blocks(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            block.append((number, line.strip(" ")))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _read_words(lines: Iterable[tuple[str, str]]) -> list[Word]:
    words: list[Word] = []
    spaces_in_ranges: dict[int, bool] = {}
    for place, line in lines:
        cells = line.split("\t")
        if len(cells) < 10 or any(cells[10:]):
            raise InputError(f"{place}: expected 10 tab-separated columns, found {len(cells)}")
        word_id, form, *annotations = cells[:8]
        misc = [item for item in cells[9].strip().split("|") if item not in ("", "_")]
        space_after = "SpaceAfter=No" not in misc
        number = len(words) + 1
        if word_id == str(number):
            if not form.strip():
                raise InputError(f"{place}: the word has no form")
            values = ["" if value == "_" else value for value in annotations]
            space_after = spaces_in_ranges.get(number, space_after)
            entity = next((item[3:] for item in misc if item.startswith("NE=")), None)
            words.append(Word._make([place, form.strip(), *values, misc, space_after, entity]))
        elif (span := _RANGE_ID.fullmatch(word_id)) and span[1] == str(number):
            last = int(span[2])
            spaces_in_ranges = dict.fromkeys(range(number, last), False) | {last: space_after}
        elif not _EMPTY_NODE_ID.fullmatch(word_id):
            raise InputError(f"{place}: expected word number {number}, found {word_id[:20]!r}")
    return words


def _spaced_as_text(words: list[Word], comments: list[str]) -> list[Word]:
    """Files written by hand often give the text, and leave `SpaceAfter=No` out."""
    text = next((match[1] for match in map(TEXT.fullmatch, comments) if match), None)
    if not text or not all(word.space_after for word in words):
        return words
    spaced = []
    for word in words:
        if not text.startswith(word.form):
            return words
        rest = text[len(word.form) :]
        text = rest.lstrip()
        spaced.append(word._replace(space_after=not rest or len(text) < len(rest)))
    return spaced


def _read_heads(words: list[Word]) -> list[int | None]:
    """Return heads as spaCy counts them: from 0, with the root as its own head."""
    heads: list[int | None] = []
    for i, word in enumerate(words):
        if not word.head:
            heads.append(None)
        elif not re.fullmatch("[0-9]{1,9}", word.head) or int(word.head) > len(words):
            raise InputError(f"{word.place}: head {word.head[:20]!r} is not in 0-{len(words)}")
        elif int(word.head) == i + 1:
            raise InputError(f"{word.place}: the heads form a cycle")
        else:
            heads.append(int(word.head) - 1 if int(word.head) else i)
    roots = [i for i, head in enumerate(heads) if head == i]
    if len(roots) > 1:
        raise InputError(f"{words[roots[1]].place}: the sentence has a second root")
    reached_from: dict[int, int] = {}
    for start in range(len(words)):
        node: int | None = start
        while node is not None and node not in reached_from:
            reached_from[node] = start
            node = None if heads[node] == node else heads[node]
        if node is not None and reached_from[node] == start:
            raise InputError(f"{words[node].place}: the heads form a cycle")
    return heads


def _read_entities(words: list[Word]) -> list[str] | None:
    if all(word.entity is None for word in words):
        return None
    tags: list[str] = []
    for word in words:
        tag = word.entity or "O"
        if not _ENTITY.fullmatch(tag):
            raise InputError(f"{word.place}: NE must be O, B-TYPE or I-TYPE, not {tag[:20]!r}")
        continues = bool(tags) and tags[-1][2:] == tag[2:]
        tags.append(tag if continues or tag == "O" else "B" + tag[1:])
    return tags


def _make_doc(sentence: ConlluSentence, vocab: "Vocab") -> "Doc":
    from spacy.parts_of_speech import IDS
    from spacy.tokens import Doc

    _, words, heads = sentence
    for word in words:
        if word.upos not in IDS:
            raise InputError(f"{word.place}: {word.upos[:20]!r} is not a universal part of speech")
        if word.feats and not all(item.count("=") == 1 for item in word.feats.split("|")):
            raise InputError(f"{word.place}: features must be written Name=Value")
    deps = [
        None if head is None else "ROOT" if head == i else word.deprel or "dep"
        for i, (word, head) in enumerate(zip(words, heads, strict=True))
    ]
    parsed = any(deps)
    annotations = {
        "lemmas": [word.lemma for word in words],
        "pos": [word.upos for word in words],
        "tags": [word.xpos for word in words],
        "heads": heads if parsed else None,
        "deps": deps if parsed else None,
        "sent_starts": None if parsed else [i == 0 for i in range(len(words))],
        "ents": _read_entities(words),
    }
    # No features is an annotation in a tagged sentence, and a gap in an untagged one.
    if any(word.upos or word.feats for word in words):
        annotations["morphs"] = [word.feats for word in words]
    spaces = [word.space_after for word in words[:-1]] + [False]
    return Doc(vocab, [word.form for word in words], spaces, **annotations)  # type: ignore[arg-type]
