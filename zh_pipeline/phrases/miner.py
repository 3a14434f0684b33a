"""Mine a pair of documents: match sentences, propose phrase pairs, classify them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language as Pipeline
from spacy.tokens import Doc
from spacy.util import minibatch

from zh_pipeline.alignment import checks
from zh_pipeline.alignment.languages import LANGUAGES, Language, detect_language, find_language
from zh_pipeline.alignment.lexicon import Lexicon, bundled_lexicon
from zh_pipeline.alignment.segments import Segments, one_line
from zh_pipeline.phrases import THRESHOLD, parsing, texts, weights
from zh_pipeline.phrases.candidates import Candidates
from zh_pipeline.phrases.caution import cautious
from zh_pipeline.phrases.classifier import Classifier, LexicalClassifier
from zh_pipeline.phrases.linking import link_sentences
from zh_pipeline.phrases.matching import match_sentences
from zh_pipeline.phrases.network import Network
from zh_pipeline.phrases.proposals import propose
from zh_pipeline.phrases.results import Mined, SentenceMatch
from zh_pipeline.phrases.selection import phrase_pairs, select
from zh_pipeline.phrases.sentence import Sentence
from zh_pipeline.phrases.texts import Side
from zh_pipeline.runtime.encoder import load_encoder

LONGEST_MATCH = 4000
"""In characters of both sides together."""

_BATCH = 600  # sentence pairs


class Task(NamedTuple):
    """Two documents to mine."""

    zh: Side
    other: Side
    language: Language | None = None
    is_aligned: bool = False
    """The sides are lists whose items translate each other one by one."""

    def cut(self) -> "Task":
        """Cut the sides into sentences. Refuse them if they are too long or in the wrong order."""
        zh, other = map(Segments.of if self.is_aligned else texts.cut_sentences, self[:2])
        checks.check_order(zh.text, other.text)
        return self._replace(zh=zh, other=other)


class _Work(NamedTuple):
    """A sentence match, with its two texts as written."""

    mined: Mined
    unmatched: float
    """The share of both documents that is in no match."""
    match: SentenceMatch
    zh: str
    other: str


class Miner:
    """Mines phrase pairs. Parsers, lexicons and weights load when they are first needed."""

    def __init__(
        self,
        language: str | None = None,
        *,
        threshold: float | None = None,
        classifier: Classifier | None = None,
        encoder: str | None = None,
        lexicons: Iterable[Lexicon] = (),
        nlp: Pipeline | None = None,
        matcher: Network | None = None,
    ) -> None:
        """Without a `language`, each text shows its own. The rest replace what is bundled."""
        self.language = find_language(language) if language else None
        self.threshold, self.encoder = THRESHOLD if threshold is None else threshold, encoder
        self.classifier = classifier or LexicalClassifier()
        self._lexicons: Mapping[Language, Lexicon] = {own.language: own for own in lexicons}
        self._nlp, self._matcher = nlp, matcher

    def lexicon_for(self, language: Language) -> Lexicon:
        """Return the lexicon that was given, or else the bundled one."""
        return self._lexicons.get(language) or bundled_lexicon(language.code)

    def mine(self, zh: Side, other: Side, parsed: Doc | None = None) -> Mined:
        """Mine one pair of documents. `parsed` is the Chinese one, if it has its trees already."""
        mined, work = self._start(Task(zh, other))
        self._finish(work, parsed)
        return mined

    def mine_all(self, tasks: Iterable[Task | tuple[Side, Side]]) -> Iterator[Mined]:
        """Mine each pair of documents, parsing several small ones together."""
        waiting: list[Mined] = []
        work: list[_Work] = []
        for task in tasks:
            mined, own = self._start(Task(*task))
            waiting.append(mined)
            work += own
            if len(work) + len(waiting) >= _BATCH:
                self._finish(work)
                yield from waiting
                waiting, work = [], []
        self._finish(work)
        yield from waiting

    def match(self, zh: Segments, other: Segments, language: Language) -> list[SentenceMatch]:
        """Find the sentences that say the same."""
        if not len(zh) or not len(other):
            return []
        matcher = self._matcher or weights.read_network(weights.BUNDLED / weights.SENTENCES)[0]
        found = match_sentences(zh.texts, other.texts, self.lexicon_for(language), matcher)
        return [
            SentenceMatch(
                (zh.spans[a][0], zh.spans[b - 1][1]), (other.spans[c][0], other.spans[d - 1][1]), p
            )
            for (a, b, c, d), p in found
        ]

    def candidates(
        self, zh: Sequence[Sentence], others: Sequence[str], language: Language
    ) -> list[Candidates]:
        """Parse the translations, link the words and propose phrase pairs."""
        pairs = list(zip(zh, parsing.parse_translations(language, others), strict=True))
        encoder = load_encoder(self.encoder) if self.encoder else None
        linked = link_sentences(self.lexicon_for(language), pairs, encoder)
        return [
            Candidates(*pair, language.code, propose(*pair, links), links=links)
            for pair, links in zip(pairs, linked, strict=True)
        ]

    def _start(self, task: Task) -> tuple[Mined, list[_Work]]:
        zh, other = map(Segments.of, task.cut()[:2])
        language = task.language or self.language or detect_language(other.text)
        mined = Mined(language.code, warning=checks.find_problem(zh.text, other.text))
        if not mined.warning:
            is_given = task.is_aligned
            mined.matches = _rows(zh, other) if is_given else self.match(zh, other, language)
            mined.warning = texts.find_problem(zh.text, other.text, language, mined.matches)
        if mined.warning:
            mined.matches = []
        written = [
            (zh.text[slice(*match.zh_offsets)], other.text[slice(*match.other_offsets)])
            for match in mined.matches
        ]
        unmatched = _unmatched(zh, other, mined.matches)
        work = [_Work(mined, unmatched, m, *w) for m, w in zip(mined.matches, written, strict=True)]
        kept = [item for item in work if len(item.zh) + len(item.other) <= LONGEST_MATCH]
        if lost := len(work) - len(kept):
            mined.warning = (
                f"sentence pairs of over {LONGEST_MATCH:,} characters, not mined: {lost}"
            )
        return mined, kept

    def _finish(self, work: list[_Work], parsed: Doc | None = None) -> None:
        known = None
        if parsed is not None and work:
            spans = [item.match.zh_offsets for item in work]
            known = iter(parsing.sentences_of(parsed, parsed.text, spans))
        for code, language in LANGUAGES.items():
            for batch in minibatch([item for item in work if item.mined.language == code], _BATCH):
                if known is None:
                    nlp = self._nlp or parsing.chinese_parser()
                    zh = parsing.parse(nlp, [one_line(item.zh) for item in batch])
                else:
                    zh = [next(known) for _ in batch]
                proposed = self.candidates(zh, [one_line(item.other) for item in batch], language)
                judged = zip(batch, proposed, self.classifier.predict(proposed), strict=True)
                for item, candidates, chances in judged:
                    scores = cautious(candidates, chances, item.unmatched, not self.encoder)
                    chosen = select(candidates, scores, self.threshold)
                    item.mined.pairs += phrase_pairs(candidates, chosen, *item[2:])


def _rows(zh: Segments, other: Segments) -> list[SentenceMatch]:
    rows = zip(zh.spans, other.spans, zh.texts, other.texts, strict=True)
    return [
        SentenceMatch((a, b), (c, d), 1.0)
        for (a, b), (c, d), *row in rows
        if all(map(str.strip, row))
    ]


def _unmatched(zh: Segments, other: Segments, matches: Sequence[SentenceMatch]) -> float:
    """Count sentences, not characters, which NFC and NFD would count differently."""
    held = 0
    for side, segments in enumerate((zh, other)):
        starts = np.array([start for start, _ in segments.spans], int)
        held += np.diff(starts.searchsorted([match[side] for match in matches])).sum()
    return 1 - held / max(len(zh) + len(other), 1)
