"""The paper's second table: the methods on text with simulated recognition errors."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from zh_pipeline.formats.table import format_table
from zh_pipeline.salience.budget import Budget
from zh_pipeline.salience.document import Document, Ranker
from zh_pipeline.salience.evaluation import mean_scores, score_order
from zh_pipeline.salience.store import Store
from zh_pipeline.salience.summary import Summarizer
from zh_pipeline.text.script import fold
from zh_pipeline.training.salience.compare import Scores
from zh_pipeline.training.salience.corpora import Summarized

RATES = (0.0, 0.2, 0.4)


class Mishearing:
    """Swaps characters for others of the same sound, drawn as often as `text` uses them.

    `sounds` has the syllable, without its tone, of each folded character.
    """

    def __init__(self, sounds: Mapping[str, str], text: str) -> None:
        uses, alike = Counter(c for c in text if fold(c) in sounds), defaultdict(list)
        for char in uses:
            alike[sounds[fold(char)]].append(char)
        rivals = {c: [o for o in alike[sounds[fold(c)]] if fold(o) != fold(c)] for c in uses}
        self._rivals = {
            c: (others, [uses[o] for o in others]) for c, others in rivals.items() if others
        }
        # Some characters have no rival, so the rest must be swapped more often.
        self._share = sum(uses[char] for char in self._rivals) / max(uses.total(), 1)

    def __call__(self, sentence: str, rate: float, rng: random.Random) -> str:
        """Swap `rate` of the Han characters."""
        return "".join(
            rng.choices(*self._rivals[char])[0]
            if char in self._rivals and rng.random() * self._share < rate
            else char
            for char in sentence
        )


def score_misheard(
    rankers: Mapping[str, Ranker],
    documents: Iterable[Summarized],
    mishear: Mishearing,
    rate: float,
    store: Store,
) -> dict[str, Scores]:
    """Rank the misheard text. Score its picks as `heard`, and as they were `said`."""
    rng, scores = random.Random(0), {name: list[Scores]() for name in rankers}
    for said, references, _ in documents:
        heard = [mishear(sentence, rate, rng) for sentence in said]
        document = Document(heard, store=store)
        for name, ranker in rankers.items():
            order = Summarizer(ranker)(document).order
            scores[name].append(
                {
                    f"{kind}_{measure}": value
                    for kind, text in (("heard", heard), ("said", said))
                    for measure, value in score_order(text, order, references, Budget()).items()
                }
            )
    return {name: mean_scores(rows) for name, rows in scores.items()}


def format_misheard(by_column: Mapping[str, Mapping[str, Scores]], methods: Sequence[str]) -> str:
    """Lay out ROUGE-2 as heard and as said, once as F and once as recall."""
    tables = []
    for title, part in (("F", "f"), ("recall", "r")):
        rows = [[f"ROUGE-2 {title}, heard / said", *by_column]]
        rows += [[m, *(_cell(scores[m], part) for scores in by_column.values())] for m in methods]
        tables.append(format_table(rows, right=range(1, len(rows[0]))))
    return "\n".join(tables)


def _cell(scores: Scores, part: str) -> str:
    return " / ".join(f"{100 * scores[f'{kind}_rouge_2_{part}']:.1f}" for kind in ("heard", "said"))
