"""Real text for each feature, as files: a few small ones, and a large one."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

from timing import corpora

from zh_pipeline.formats.jsonl import Row, dump_row, read_rows
from zh_pipeline.formats.text import read_lines
from zh_pipeline.text.sentences import sentence_spans

SMALL_COUNT = 20
_NTREX = {"zh": "ref.zho-TW", "vi": "ref.vie", "en": "src.eng"}
_CUE_SECONDS = 3


class Inputs(NamedTuple):
    """The small files all differ, so that no cache has met one before."""

    small: list[Path]
    large: Path
    characters: int
    """Of the large file's text, in all its languages."""


def row_files(folder: Path, small: Iterable[dict], large: Iterable[dict], most: int) -> Inputs:
    """Write each small row as a file, and as many large rows as fit in `most` characters."""
    paths = [folder / f"small{number}.jsonl" for number in range(SMALL_COUNT)]
    for path, row in zip(paths, islice(small, SMALL_COUNT), strict=True):
        path.write_text(dump_row(row), "utf-8")
    characters = 0
    with (folder / "large.jsonl").open("w", encoding="utf-8") as stream:
        for row in large:
            if characters + (size := Row(row, 0, "").size) > most:
                break
            characters += size
            stream.write(dump_row(row))
    return Inputs(paths, folder / "large.jsonl", characters)


def subtitle_files(folder: Path, most: int) -> Inputs:
    """Meetings with a cue for each sentence: segments of them, and whole ones run together."""

    def write(name: str, sentences: list[str]) -> Path:
        times = [
            f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02},000"
            for s in range(0, _CUE_SECONDS * (len(sentences) + 1), _CUE_SECONDS)
        ]
        cues = (f"{n + 1}\n{times[n]} --> {times[n + 1]}\n{s}\n\n" for n, s in enumerate(sentences))
        (folder / name).write_text("".join(cues), "utf-8")
        return folder / name

    parts = [
        row.fields["sentences"] for row in read_rows(corpora() / "summaries/vcsum/dev.jsonl.xz")
    ]
    small = [write(f"small{n}.srt", part) for n, part in enumerate(parts[-SMALL_COUNT:])]
    large: list[str] = []
    while sum(map(len, large)) + sum(map(len, parts[0])) <= most:
        large += parts.pop(0)
    return Inputs(small, write("large.srt", large), sum(map(len, large)))


def segments(rows: Iterable[dict]) -> list[str]:
    """List the strings in rows, on both sides."""
    values = (value for row in rows for value in row.values())
    return [text for value in values for text in ([value] if isinstance(value, str) else value)]


def sampled(inputs: Inputs, characters: int) -> Inputs:
    """Keep four small files, and evenly spaced segments of the large one."""
    texts = segments(row.fields for row in read_rows(inputs.large))
    kept, path = texts[:: inputs.characters // characters], inputs.large.with_name("sample.jsonl")
    path.write_text(dump_row({"segments": kept}), "utf-8")
    return Inputs(inputs.small[:4], path, sum(map(len, kept)))


def documents(texts: Iterable[str]) -> Iterator[dict]:
    """Make a row of each text."""
    return ({"text": text} for text in texts)


def sentences(texts: Iterable[str]) -> Iterator[dict]:
    """Make a row of each sentence."""
    return documents(text[start:end] for text in texts for start, end in sentence_spans(text))


def novels() -> list[dict]:
    """The chapters of MAC test, cut into sentences."""
    rows = read_rows(corpora() / "gold/sentences-mac-test.jsonl")
    return [{side: row.fields[side] for side in ("zh", "en")} for row in rows]


def news_sentences(language: str) -> list[dict]:
    """NTREX's 1,997 sentences, each with its translation."""
    sides = (
        read_lines(corpora() / f"bitext/ntrex/newstest2019-{_NTREX[code]}.txt")
        for code in ("zh", language)
    )
    return [{"zh": zh, language: other} for zh, other in zip(*sides, strict=True)]


def news_documents(language: str) -> list[dict]:
    """The same sentences as 123 articles."""
    names = read_lines(corpora() / "bitext/ntrex/DOCUMENT_IDS.tsv")
    articles = groupby(zip(names, news_sentences(language), strict=True), lambda pair: pair[0])
    return [
        {side: [row[side] for row in rows] for side in ("zh", language)}
        for rows in ([row for _, row in article] for _, article in articles)
    ]
