"""ROUGE-2 on VCSum without punctuation and on whole meetings, and how well sections are found.

python benchmarks/meetings.py

Settings were chosen on the first third of the meetings, so the rest is shown apart.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from statistics import mean

import numpy as np
from timing import corpora

from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.formats.summaries.inputs import (
    Source,
    source_of_row,
    source_of_speech,
    source_of_text,
)
from zh_pipeline.formats.summaries.summarizing import Summarizing
from zh_pipeline.formats.table import format_table
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.evaluation import score_order
from zh_pipeline.speech.sentences import sentences_of
from zh_pipeline.speech.transcript import Cue

MARKS = re.compile(r"[^\w\s]+")
FOLDER = corpora() / "summaries" / "vcsum"


def as_subtitles(source: Source) -> Source:
    """A cue for each clause, with no pauses to show which of them end sentences."""
    clauses = filter(str.strip, MARKS.split("".join(source.sentences)))
    return source_of_speech(0, sentences_of([Cue(c, n, n + 1) for n, c in enumerate(clauses)]))


FORMS: dict[str, Callable[[Source], Source]] = {
    "punctuated": lambda source: source,
    "no punctuation, sentences given": lambda s: Source(0, [MARKS.sub("", t) for t in s.sentences]),
    "no punctuation, one run of text": lambda s: source_of_text(
        0, MARKS.sub("", "".join(s.sentences))
    ),
    "no punctuation, as subtitles": as_subtitles,
}


def rouge_2(source: Source, references: list[str], sections: str | None = None) -> float:
    order = Summarizing(keywords=0, sections=sections)([source]).summary.order
    return 100 * score_order(source.sentences, order, references, Budget())["rouge_2_f"]


def pk(joins: Sequence[int], cuts: Sequence[int], n: int) -> float:
    """How often two sentences half a segment apart are wrongly put together, or apart."""
    k = max(round(n / (len(joins) + 1) / 2), 1)
    true, found = (np.searchsorted(edges, np.arange(n), "right") for edges in (joins, cuts))
    return 100 * float(np.mean((true[k:] == true[:-k]) != (found[k:] == found[:-k])))


def cuts_of(source: Source, sections: int | str) -> list[int]:
    found = Summarizing(keywords=0, sections=sections)([source]).sections
    return [section.sentences.start for section in found[1:]] if found else []


def equal_cuts(n: int, count: int) -> list[int]:
    return [round(n * part / count) for part in range(1, count)]


def section_errors(source: Source, sizes: list[int]) -> Iterator[tuple[str, float]]:
    n, unnamed = len(source.sentences), source._replace(speakers=())
    ours = cuts_of(unnamed, "auto")
    for name, cuts in {
        "no cuts": [],
        "equal cuts, as many as ours": equal_cuts(n, len(ours) + 1),
        "equal cuts, the true number": equal_cuts(n, len(sizes)),
        "ours": ours,
        "ours, with speakers": cuts_of(source, "auto"),
        "ours, the true number": cuts_of(unnamed, len(sizes)),
    }.items():
        yield f"Pk, {name}", pk(list(accumulate(sizes))[:-1], cuts, n)


def main() -> None:
    scores: dict[str, list[float]] = {}
    sizes: dict[str, list[int]] = {}
    for row in read_rows(FOLDER / "dev.jsonl.xz"):
        source = source_of_row(row)
        sizes.setdefault(row.id.rpartition("_")[0], []).append(len(source.sentences))
        for name, form in FORMS.items():
            score = rouge_2(form(source), row.fields["summaries"])
            scores.setdefault(f"ROUGE-2, {name}", []).append(score)
    for row in read_rows(FOLDER / "whole_meetings.jsonl.xz"):
        source, references = source_of_row(row), row.fields["summaries"]
        for name, score in [
            ("ROUGE-2, whole meetings", rouge_2(source, references)),
            ("ROUGE-2, whole meetings in sections", rouge_2(source, references, "auto")),
            *section_errors(source, sizes[row.id]),
        ]:
            scores.setdefault(name, []).append(score)
    rows = [["VCSum", "all", "last two thirds"]]
    for name, values in scores.items():
        rows.append([name, f"{mean(values):.1f}", f"{mean(values[len(values) // 3 :]):.1f}"])
    print(format_table(rows, right=range(1, 3)))


if __name__ == "__main__":
    main()
