"""Build the default ranker from the corpora."""

import gzip
import random
import re
from collections.abc import Iterator
from pathlib import Path

from zh_pipeline.formats.jsonl import read_rows
from zh_pipeline.formats.summaries.inputs import source_of_text
from zh_pipeline.salience.default.ranker import DefaultRanker
from zh_pipeline.salience.default.vocabulary import VOCABULARY
from zh_pipeline.salience.document import Document
from zh_pipeline.salience.store import Store
from zh_pipeline.training.salience.corpora import (
    Summarized,
    read_split,
    sample_texts,
    texts_in,
)
from zh_pipeline.training.salience.variations import as_transcript, without_date, without_paragraphs
from zh_pipeline.training.salience.vocabulary import count_vocabulary

_WRITTEN = "tw_president_news tainan_city_news tw_laws taiwan_md drcd zhwiki_2019_sample".split()
_SPOKEN = "audrey_tang_transcripts"
_CEDICT = "lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"
_COMMON_WORD = re.compile(r"(\S+) \S+ \[[a-z]")  # CC-CEDICT capitalises the readings of names
_OVERVIEW = re.compile(r"30 秒概覽\W*(.+)\n")


def build_default(corpora: Path, store: Store, seed: int = 0) -> None:
    """Count the vocabulary and train the network, into `store`."""
    written = [sample_texts(corpora / "text" / name, 900_000) for name in _WRITTEN]
    spoken = sample_texts(corpora / "text" / _SPOKEN, 2_000_000)
    with gzip.open(corpora / _CEDICT, "rt", encoding="utf-8") as lines:
        words = [entry[1] for line in lines if (entry := _COMMON_WORD.match(line))]
    store.put(VOCABULARY, count_vocabulary(written, [spoken], words).to_arrays())

    talk = [s for text in spoken[:200] for s in source_of_text(0, text).sentences if len(s) < 90]
    examples = ((Document(d.sentences), d.references) for d in _mixture(corpora, talk))
    DefaultRanker(from_scratch=True, seed=seed).fit(examples, store)


def _essays(corpora: Path) -> Iterator[Summarized]:
    """Long articles whose opening overview, taken out, serves as their summary."""
    for text in texts_in(corpora / "text" / "taiwan_md"):
        if overview := _OVERVIEW.match(text):
            yield Summarized(source_of_text(0, text[overview.end() :]).sentences, [overview[1]])


def _articles(corpora: Path) -> Iterator[Summarized]:
    """Encyclopaedia articles that open by defining their title, which is then their summary."""
    for name in ("zhwiki_2019_sample", "cmrc2018"):
        for row in read_rows(corpora / "text" / name / f"{name}.jsonl.xz"):
            sentences = source_of_text(0, row.text("text")[:6_000]).sentences
            if sentences and sentences[0].startswith(row.text("title")):
                yield Summarized(sentences, sentences[:1])


def _mixture(corpora: Path, talk: list[str]) -> Iterator[Summarized]:
    """Balance the genres, and add copies without paragraphs, without dates, and as transcripts."""
    genres, essays, rng = read_split(corpora, "train"), list(_essays(corpora)), random.Random(0)
    releases, city, news = genres["releases"], genres["city news"], genres["ordinary news"]
    scarce = genres["speeches"] + genres["constitutional"]
    yield from releases + city + news[::3] + essays + scarce * 3 + list(_articles(corpora))[:400]
    for document in releases[1::8] + city[::10] + news[1::10] + scarce:
        yield document._replace(sentences=without_paragraphs(document.sentences))
    for document in news[2::6] + city[1::6]:
        yield document._replace(sentences=without_date(document.sentences))
    for document in releases[::5] + genres["speeches"] + essays:
        yield document._replace(sentences=as_transcript(document.sentences, talk, rng))
