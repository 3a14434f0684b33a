"""`/api/phrases`."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import Field

from zh_pipeline.formats.bitext.documents import DocumentPair
from zh_pipeline.formats.phrases.stream import mine_pairs
from zh_pipeline.formats.phrases.writers import write_phrases
from zh_pipeline.phrases.results import Mined
from zh_pipeline.web import schemas
from zh_pipeline.web.task import Job, Task
from zh_pipeline.web.tasks.bitext import PairOptions, read_pairs
from zh_pipeline.web.view import View, relative

_PAIRS_SHOWN = 2000


class PhrasesOptions(PairOptions):
    """The options of `zh-pipeline phrases`."""

    format: Literal["json", "view", "tsv", "jsonl", "moses", "table"] = "json"
    threshold: float | None = Field(None, ge=0, le=1)


def phrases(job: Job[PhrasesOptions]) -> Iterable[str]:
    """Find the phrases that translate each other in two texts on one subject."""
    miner = job.models.miner(language=job.options.language, threshold=job.options.threshold)
    pairs = read_pairs(job)
    results = mine_pairs(miner, pairs, job.warn, is_only_pair=job.other is not None)
    if job.format == "view":
        return _view(zip(pairs, (mined for _, mined in results), strict=True))
    return write_phrases(results, job.format, job.warn)


def _view(results: Iterable[tuple[DocumentPair, Mined]]) -> list[str]:
    view = View(_PAIRS_SHOWN)
    for document, mined in view.documents(results):
        sides = [s if isinstance(s, str) else "\n".join(s) for s in (document.zh, document.other)]
        items: dict[Any, dict[str, Any]] = {}
        for pair in view.take(mined.pairs):
            spans = pair.zh_offsets, pair.other_offsets
            sentences = next(m[:2] for m in mined.matches if all(map(_holds, m[:2], spans)))
            texts = [side[start:end] for side, (start, end) in zip(sides, sentences, strict=True)]
            items.setdefault(sentences, {"texts": texts, "pairs": []})["pairs"].append(
                {
                    "texts": pair[:2],
                    "spans": [*map(relative, spans, sentences)],
                    "score": pair.score,
                }
            )
        view.add(document.id, sides[0], list(items.values()), language=mined.language)
    return view.dump()


def _holds(outer: tuple[int, int], inner: tuple[int, int]) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


TASK = Task("phrases", phrases, PhrasesOptions, schemas.Pair, schemas.Mined, takes_two_files=True)
