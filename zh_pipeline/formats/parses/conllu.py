"""Write parses as CoNLL-U that passes the UD validator at level 2, if their relations are UD's.

Each of a sentence's n best trees is a sentence of its own, with its rank and score in comments.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, pairwise

from zh_pipeline.formats.conllu import SENT_ID, TEXT
from zh_pipeline.formats.parses.sentences import Document, Sentence
from zh_pipeline.formats.table import printable

_NEW_SECTION = re.compile(r"#\s*new(?:doc|par)\b")
_RANKING = re.compile(r"#\s*tree_(?:rank|score)\s*=")
_WHITESPACE = re.compile(r"\s+")
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n"}


def write_conllu(documents: Iterable[Document]) -> Iterator[str]:
    """Yield the text of one sentence at a time."""
    ids = _SentenceIds()
    for current, following in pairwise(chain(_with_comments(documents), [None])):
        assert current is not None
        sentence, comments = current
        # SpaceAfter=No may not run on into a new document or paragraph.
        if following and any(map(_NEW_SECTION.match, following[1])):
            sentence.gaps[-1] = sentence.gaps[-1] or " "
        yield "".join(_trees(sentence, comments, ids))


def _trees(sentence: Sentence, comments: Sequence[str], ids: "_SentenceIds") -> Iterator[str]:
    comments = [comment for comment in comments if not _RANKING.match(comment)]  # an earlier run's
    best, *others = sentence.ranked()
    yield _sentence(best, comments, ids)
    best_id = ids.latest
    for tree in others:
        yield _sentence(tree, [f"# sent_id = {best_id}-tree{tree.rank}"], ids)


def _with_comments(documents: Iterable[Document]) -> Iterator[tuple[Sentence, Sequence[str]]]:
    for document in documents:
        opening = [f"# newdoc id = {printable(str(document.id))}"]
        for sentence in document.sentences:
            yield sentence, opening if sentence.comments is None else sentence.comments
            opening = []


class _SentenceIds:
    """Number sentences, keep given ids, and never repeat either."""

    def __init__(self) -> None:
        self._last_number = 0
        self._given: set[str] = set()
        self.latest = ""

    def number(self) -> str:
        self._last_number += 1
        while str(self._last_number) in self._given:
            self._last_number += 1
        self.latest = str(self._last_number)
        return self.latest

    def keep(self, given: str) -> str:
        given = _WHITESPACE.sub("_", given)
        for name in chain([given], (f"{given}-{copy}" for copy in count(2))):
            numbered = re.fullmatch("[1-9][0-9]{0,17}", name) and int(name) <= self._last_number
            if not numbered and name not in self._given:
                break
        self._given.add(name)
        self.latest = name
        return name


def _sentence(sentence: Sentence, comments: Sequence[str], ids: _SentenceIds) -> str:
    forms, lemmas, gaps = sentence.forms, sentence.lemmas, sentence.gaps
    if _WHITESPACE.search("".join(forms + lemmas)):
        forms, lemmas = ([" ".join(word.split()) for word in words] for words in (forms, lemmas))
    if not unicodedata.is_normalized("NFC", sentence.text):
        gaps = _keep_apart(forms, gaps)
    text = "".join([form + " " if gap else form for form, gap in zip(forms, gaps, strict=True)])
    misc = _misc(sentence, gaps)
    columns = (forms, lemmas, sentence.upos, sentence.xpos, sentence.feats, sentence.heads)
    lines = _comment_lines(comments, text.rstrip(" "), ids)
    if sentence.rank:
        score = sentence.trees[sentence.rank - 1].score
        lines += [f"# tree_rank = {sentence.rank}", f"# tree_score = {score:z.4f}"]
    lines += [
        f"{i}\t{form}\t{lemma or '_'}\t{upos or 'X'}\t{xpos or '_'}\t{feats or '_'}\t{head}"
        f"\t{deprel or 'dep'}\t_\t{rest}"
        for i, form, lemma, upos, xpos, feats, head, deprel, rest in zip(
            count(1), *columns, sentence.deprels, misc
        )
    ]
    # The validator refuses U+FFFD; the geta mark is the CJK sign for a lost character.
    return unicodedata.normalize("NFC", "\n".join(lines)).replace("\ufffd", "〓") + "\n\n"


def _keep_apart(forms: list[str], gaps: list[str]) -> list[str]:
    """Put a space before a word that NFC would fuse with the one before it."""
    normal = [unicodedata.normalize("NFC", form) for form in forms] + [""]
    return [
        gap or ("" if unicodedata.is_normalized("NFC", left + right) else " ")
        for gap, (left, right) in zip(gaps, pairwise(normal), strict=True)
    ]


def _comment_lines(comments: Sequence[str], text: str, ids: _SentenceIds) -> list[str]:
    lines, sent_id, text_line = [], None, f"# text = {text}"
    for comment in comments:
        if given := SENT_ID.fullmatch(comment):
            if given[1] and not sent_id:
                sent_id = ids.keep(given[1])
                lines.append(f"# sent_id = {sent_id}")
        elif not TEXT.match(comment):
            lines.append(comment)
        elif text_line not in lines:
            lines.append(text_line)
    if not sent_id:
        lines.append(f"# sent_id = {ids.number()}")
    return lines if text_line in lines else [*lines, text_line]


def _misc(sentence: Sentence, gaps: list[str]) -> list[str]:
    misc = [
        f"NE={tag}{_spacing(gap) if gap else '|SpaceAfter=No'}"
        for tag, gap in zip(sentence.entity_tags(), gaps, strict=True)
    ]
    if sentence.indent:
        misc[0] += f"|SpacesBefore={_escape(sentence.indent)}"
    for i, given in enumerate(sentence.misc or ()):
        kept = (item for item in given if not item.startswith(("NE=", "SpaceAfter=")))
        misc[i] = "|".join([misc[i], *kept])
    return misc


def _spacing(gap: str) -> str:
    return "" if gap == " " else f"|SpacesAfter={_escape(gap)}"


def _escape(whitespace: str) -> str:
    return "".join(_ESCAPES.get(char) or f"\\u{ord(char):04X}" for char in whitespace)
