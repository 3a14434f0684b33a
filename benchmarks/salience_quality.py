"""ROUGE-2 of the default summarizer on every test set, as written and in disguise.

python benchmarks/salience_quality.py
"""

import re
from itertools import groupby
from operator import itemgetter

from timing import corpora

from zh_pipeline.formats.table import format_table
from zh_pipeline.salience.methods import METHODS
from zh_pipeline.salience.store import Store
from zh_pipeline.text.script import is_traditional, to_simplified, to_traditional
from zh_pipeline.training.salience.compare import score_rankers
from zh_pipeline.training.salience.corpora import Summarized, read_test_sets

# The people, offices and places that fill the training sets, and stand-ins of the same length.
SWAPS = dict(
    pair.split(">")
    for pair in (
        "蔡英文>周雅芳 賴清德>孫志豪 蕭美琴>高淑惠 陳建仁>羅文彬 黃偉哲>杜明倫 總統府>研究所 "
        "總統>會長 市長>校長 市政府>基金會 市府>校方 臺南>蘭溪 台南>蘭溪 南市>蘭市 臺灣>瑞典 "
        "台灣>瑞典 中華民國>北歐聯邦 美國>巴西 日本>智利 中國>印度 大法官>審議員 司法院>仲裁庭 "
        "本院>本庭 行政院>理事會 立法院>代表會 中国>印度 美国>巴西 北京>里昂 上海>米兰 深圳>都灵"
    ).split()
)
SWAPPED = re.compile("|".join(sorted(SWAPS, key=len, reverse=True)))


def disguise(document: Summarized) -> Summarized:
    """Swap the names, and convert to the other script."""
    convert = to_simplified if is_traditional("".join(document.sentences)) else to_traditional

    def rewrite(texts: list[str]) -> list[str]:
        return [convert(SWAPPED.sub(lambda name: SWAPS[name[0]], text)) for text in texts]

    return Summarized(rewrite(document.sentences), rewrite(document.references), document.labels)


def world_news() -> list[Summarized]:
    """Translated news from many papers, whose first line, the headline, is the summary."""
    folder = corpora() / "bitext" / "ntrex"
    ids = (folder / "DOCUMENT_IDS.tsv").read_text("utf-8").splitlines()
    lines = (folder / "newstest2019-ref.zho-TW.txt").read_text("utf-8").splitlines()
    articles = (
        [line for _, line in rows]
        for _, rows in groupby(zip(ids, lines, strict=True), itemgetter(0))
    )
    return [Summarized(body, [headline]) for headline, *body in articles if len(body) > 4]


def main() -> None:
    sets = read_test_sets(corpora())
    sets["vcsum, last two thirds"] = sets["vcsum"][len(sets["vcsum"]) // 3 :]
    sets["NTREX news"] = world_news()
    default = {"default": METHODS["default"]}
    rows = [["ROUGE-2 F", "documents", "lead", "default", "disguised", "average precision"]]
    for name, documents in sets.items():
        scores = score_rankers({"lead": METHODS["lead"]} | default, documents, Store())
        disguised = score_rankers(default, map(disguise, documents), Store())["default"]
        figures = [f"{100 * s['rouge_2_f']:.1f}" for s in (*scores.values(), disguised)]
        precision = scores["default"].get("average_precision")
        rows.append(
            [name, str(len(documents)), *figures, f"{100 * precision:.1f}" if precision else ""]
        )
    print(format_table(rows, right=range(1, 6)))


if __name__ == "__main__":
    main()
