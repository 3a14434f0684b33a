"""Run the aligner over pairs as they are read: for beads, for word links or for a glossary."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby

from zh_pipeline.alignment.aligner import Aligner, Alignment
from zh_pipeline.alignment.checks import UNRELATED
from zh_pipeline.alignment.languages import Language
from zh_pipeline.alignment.methods import LEXICAL, find_method, glossary_methods
from zh_pipeline.errors import InputError
from zh_pipeline.formats.batches import batches
from zh_pipeline.formats.bitext.documents import DocumentPair
from zh_pipeline.formats.bitext.entries import Glossaries
from zh_pipeline.formats.bitext.links import Linked
from zh_pipeline.formats.bitext.rows import Aligned, bead_rows

Warn = Callable[[str], None]

_LEAST_CONFIDENCE = 0.5  # of a bead that terms are taken from
_LINK_CHARACTERS = 500_000


def align_pairs(
    aligner: Aligner, pairs: Iterable[DocumentPair], warn: Warn, is_only_pair: bool = False
) -> Iterator[Aligned]:
    """Align each pair, but take one that is aligned already as it is.

    One unusable pair among many gets a warning; when it is the only one, that is an error.
    """
    for is_aligned, run in groupby(pairs, lambda pair: pair.is_aligned):
        if not is_aligned:
            yield from _align_each(aligner, run, warn, is_only_pair)
            continue
        for pair in run:
            groups = aligner.by_language(list(zip(pair.zh, pair.other, strict=True)))
            for language, rows in groups.items():
                yield Aligned(pair.id, Alignment.of_pairs(rows, language))


def as_documents(pair: DocumentPair) -> DocumentPair:
    """Make paragraphs of the rows of an aligned file, so that they are cut and aligned anew."""
    if not pair.is_aligned:
        return pair
    return pair._replace(zh="\n\n".join(pair.zh), other="\n\n".join(pair.other), is_aligned=False)


def link_pairs(aligner: Aligner, pairs: Iterable[DocumentPair], warn: Warn) -> Iterator[Linked]:
    """Link the words of sentence pairs. A pair that is not marked as aligned is aligned first."""
    for batch in batches(_sentence_pairs(aligner, pairs, warn), _LINK_CHARACTERS):
        texts = [
            pair.other if isinstance(pair.other, str) else " ".join(pair.other) for pair in batch
        ]
        usual = aligner.language_of(" ".join(texts))  # for a row too short to show its own
        tokenized = []
        for pair, text in zip(batch, texts, strict=True):
            language = pair.language or aligner.language_of(text, usual)
            with placed(pair):
                tokenized.append((*aligner.tokenize(pair.zh, pair.other, language), language))
        found = zip(batch, tokenized, aligner.link(tokenized), strict=True)
        for pair, (zh, other, language), links in found:
            yield Linked(pair.id, zh, other, links, language.code)


def glossary_entries(
    aligner: Aligner,
    documents: Iterable[Aligned],
    warn: Warn,
    method: str = "terms",
    min_count: int = 2,
    top: int | None = None,
) -> Glossaries:
    """Find the terms of all the documents, for each language that they are translated into."""
    find_entries = find_method(glossary_methods, method)
    # Another method's beads are taken as they are, so that the lexicon does not choose for it.
    least = _LEAST_CONFIDENCE if aligner.method == LEXICAL else 0.0
    pairs: dict[Language, list[tuple[str, str]]] = {}
    for document in documents:
        pairs.setdefault(document.alignment.language, []).extend(
            row[:2] for row in bead_rows([document]) if all(row[:2]) and row.confidence >= least
        )
    found = {}
    for language, texts in pairs.items():
        ranked = find_entries(texts, aligner.fixed(language))
        found[language.code] = [entry for entry in ranked if entry.occurrences >= min_count][:top]
    if not any(found.values()):
        warn(f"no term occurs {min_count} times or more with the same translation")
    return found


def _align_each(
    aligner: Aligner, pairs: Iterable[DocumentPair], warn: Warn, is_only_pair: bool
) -> Iterator[Aligned]:
    waiting: deque[DocumentPair] = deque()

    def sides() -> Iterator[tuple]:
        for pair in pairs:
            waiting.append(pair)
            with placed(pair):
                cut = aligner.cut(pair.zh, pair.other)
            yield (*cut, pair.language)

    for alignment in aligner.align_all(sides()):
        pair = waiting.popleft()
        if alignment.warning:
            if is_only_pair and alignment.warning != UNRELATED:
                raise InputError(f"{pair.place}: {alignment.warning}")
            warn(f"{pair.place}: {alignment.warning}")
        yield Aligned(pair.id, alignment, pair.language)


def _sentence_pairs(
    aligner: Aligner, pairs: Iterable[DocumentPair], warn: Warn
) -> Iterator[DocumentPair]:
    for pair in pairs:
        if pair.is_aligned:
            yield pair
            continue
        [document] = align_pairs(aligner, [pair], warn)
        for number, row in enumerate(bead_rows([document])):
            place, language = f"{pair.place}, pair {number + 1}", document.alignment.language
            yield DocumentPair(f"{pair.id}:{number}", place, row.zh, row.other, language, True)


@contextmanager
def placed(pair: DocumentPair) -> Iterator[None]:
    """Open the message of an `InputError` in this block with the pair's place."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{pair.place}: {error}") from error
