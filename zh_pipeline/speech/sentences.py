"""Join cues into sentences that keep their times and speakers."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import median

import numpy as np

from zh_pipeline.speech.bilingual import chinese_only, translated_stops
from zh_pipeline.speech.breaks import find_gaps
from zh_pipeline.speech.cutting import sentence_cuts
from zh_pipeline.speech.repeats import without_repeats
from zh_pipeline.speech.transcript import Cue
from zh_pipeline.speech.turns import turns_of
from zh_pipeline.text.sentences import sentence_spans, trimmed_spans

_FULL_STOP = re.compile(r"。|\.[”’\"]?$")
_PUNCTUATED_SHARE = 0.15  # of the lines, that have a full stop
_LONGEST_PUNCTUATED = 120
_BREATH = 0.25  # seconds
_TRANSLATED_STOP = {True: 3.0, False: -3.0, None: 0.0}  # log-odds that a sentence ends
_LEAST_BREAK_CHANCE = 0.1
_CLAUSE_CUES = 0.25  # the mean chance of a break between cues that follow the clauses


def sentences_of(cues: Sequence[Cue]) -> list[Cue]:
    """Give what the cues say, once and in one language, as sentences.

    Stops end sentences where there are any. Elsewhere the words and the pauses decide, and a space
    stands for each comma that was not written.
    """
    turns = turns_of(without_repeats(chinese_only(cues)))
    lines = [line for turn in turns for line in turn]
    stops = sum(bool(_FULL_STOP.search(line.text)) for line in lines)
    is_punctuated = stops > _PUNCTUATED_SHARE * len(lines)
    usual = median([_pause(*pair) for pair in pairwise(lines)] or [1])
    translated, sentences = translated_stops(cues), list[Cue]()
    for turn in turns:
        hints = [
            math.log(_pause(line, following) / usual)
            + _TRANSLATED_STOP[translated.get(round(line.end, 3))]
            for line, following in pairwise(turn)
        ]
        sentences += _sentences(turn, is_punctuated, hints)
    return sentences


def _pause(line: Cue, following: Cue) -> float:
    return max(following.start - line.end, 0) + _BREATH


def _sentences(turn: list[Cue], is_punctuated: bool, hints: list[float]) -> Iterator[Cue]:
    """Cut one turn. `hints` has the log-odds, words aside, that a sentence ends with each line."""
    text, starts = _joined(turn, is_punctuated)

    def time_at(offset: int, is_end: bool) -> float:
        index = bisect_right(starts, offset - is_end) - 1
        line = turn[index]
        share = min((offset - starts[index]) / len(line.text), 1)
        return round(line.start + share * (line.end - line.start), 3)

    for start, end in sentence_spans(text):
        piece, cuts = text[start:end], []
        if not is_punctuated or len(piece) > _LONGEST_PUNCTUATED:
            within = range(bisect_right(starts, start), bisect_right(starts, end - 1))
            cuts = sentence_cuts(
                piece, {starts[index] - start: hints[index - 1] for index in within}
            )
        for first, last in trimmed_spans(piece, iter(cuts)):
            began, ended = time_at(start + first, False), time_at(start + last, True)
            yield Cue(piece[first:last], began, max(began, ended), turn[0].speaker)


def _joined(turn: list[Cue], is_punctuated: bool) -> tuple[str, list[int]]:
    """Give the turn as one line of text, and the offset of each cue in it."""
    pieces, is_clause = [line.text for line in turn], _clause_ends(turn, is_punctuated)
    for index, (line, following) in enumerate(pairwise(turn)):
        last, first = line.text[-1], following.text[0]
        if (last.isalnum() and is_clause[index]) or last in ".!?" or (last + first).isascii():
            pieces[index] += " "
    return "".join(pieces), list(accumulate(map(len, pieces[:-1]), initial=0))


def _clause_ends(turn: list[Cue], is_punctuated: bool) -> list[bool]:
    """Say of each line but the last whether a clause ends with it.

    A subtitler who writes no stops gives each clause a line. Live captions break anywhere.
    """
    if len(turn) == 1:
        return []
    gaps = find_gaps("\n".join(line.text for line in turn))
    at = np.searchsorted(gaps.offsets, np.cumsum([len(line.text) + 1 for line in turn[:-1]]))
    chances = 1 - np.append(gaps.chances[:, 0], 0)[at]
    follows_clauses = not is_punctuated and (len(at) < 5 or chances.mean() > _CLAUSE_CUES)
    return ((chances > _LEAST_BREAK_CHANCE) | follows_clauses).tolist()
