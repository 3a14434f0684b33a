"""The bundled parser beside spaCy's zh_core_web_sm: python benchmarks/parse_speed.py

Install the peer from conda-forge (spacy-model-zh_core_web_sm) or with `python -m spacy download`.
"""

import json
import lzma
import os
import sys
import time
from functools import partial
from statistics import median

from timing import ONE_THREAD, corpora, cpu_seconds, measure_python

os.environ.update(ONE_THREAD)

# thinc imports torch wherever it is installed; neither pipeline's own install has it.
NO_TORCH = "import sys; sys.modules['torch'] = None"
LOADERS = {
    "zh-pipeline": "import zh_pipeline; nlp = zh_pipeline.load()",
    "zh_core_web_sm": "import spacy; nlp = spacy.load('zh_core_web_sm', exclude=['ner'])",
}
SENTENCE = "台积电今天宣布在高雄兴建新厂。"
BATCH_SIZES = (32, 256, 1000)
CHARACTERS = 100_000


def news() -> list[str]:
    """Press releases that no model here trained on, in the peer's script."""
    from zh_pipeline.text.script import to_simplified

    path = corpora() / "summaries/tw_president_releases/test.jsonl.xz"
    with lzma.open(path, "rt", encoding="utf-8") as rows:
        return [to_simplified(json.loads(row)["text"]) for row in rows]


def batches(texts: list[str]):
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= CHARACTERS:
            yield batch
            batch, size = [], 0


def throughput(nlp, texts: list[str]) -> float:
    """The best of several batch sizes, each on text that the vocabulary has not met."""
    rates = []
    for batch_size, batch in zip(BATCH_SIZES, batches(texts), strict=False):
        start = time.process_time()
        for _ in nlp.pipe(batch, batch_size=batch_size):
            pass
        rates.append(sum(map(len, batch)) / (time.process_time() - start))
    return max(rates)


def measure(loader: str, documents: list[str], sentences: list[str]) -> dict[str, float]:
    scope: dict = {}
    exec(f"{NO_TORCH}; {loader}", scope)
    nlp = scope["nlp"]
    nlp(SENTENCE)
    first = measure_python(f"{NO_TORCH}; {loader}; nlp({SENTENCE!r})", repeats=3)
    singles = [cpu_seconds(partial(nlp, sentence), 1) for sentence in sentences[-300:]]
    return {
        "documents, characters/s": throughput(nlp, documents),
        "sentences, characters/s": throughput(nlp, sentences),
        "one sentence, ms": 1000 * median(singles),
        "first result, s": first.cpu_seconds,
        "first result, MB": first.peak_megabytes,
    }


def long_text(size: int) -> tuple[float, float]:
    path = corpora() / "text/tainan_city_news/tainan_city_news.jsonl.xz"
    code = (
        f"{NO_TORCH}; {LOADERS['zh-pipeline']}; import json, lzma; nlp({SENTENCE!r})\n"
        f"rows = lzma.open({str(path)!r})\n"
        f"nlp('\\n'.join(json.loads(next(rows))['text'] for _ in range(2000))[:{size}])"
    )
    usage = measure_python(code, repeats=2)
    return usage.cpu_seconds, usage.peak_megabytes


def main() -> None:
    sys.modules["torch"] = None
    from zh_pipeline.text.sentences import sentence_spans

    texts = news()
    half = len(texts) // 2
    sentences = [text[a:b] for text in texts[half:] for a, b in sentence_spans(text)]
    ours, peer = (measure(loader, texts[:half], sentences) for loader in LOADERS.values())
    print(f"{'':26}{'zh-pipeline':>14}{'zh_core_web_sm':>16}{'ratio':>8}")
    for name in ours:
        print(f"{name:26}{ours[name]:14,.2f}{peer[name]:16,.2f}{ours[name] / peer[name]:8.2f}")

    (idle, _), (short, _), (long, peak) = map(long_text, (0, 100_000, 1_000_000))
    ratio = (long - idle) / (short - idle)
    print(f"one text of 1M characters: {long - idle:.1f} s, {ratio:.1f} times 100k, {peak:.0f} MB")


if __name__ == "__main__":
    main()
