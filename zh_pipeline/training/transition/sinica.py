"""Convert the Sinica Treebank to CoNLL-U, in three splits."""

import copy
import random
import sys
from pathlib import Path

from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_output
from zh_pipeline.formats.sinica import read_sinica
from zh_pipeline.training.syntax.malformed import MalformedTrees
from zh_pipeline.training.transition.head_rules import Dependent, dependencies

LICENCE = "CC BY-NC-SA 2.5"
LICENCE_URL = "https://creativecommons.org/licenses/by-nc-sa/2.5/"
SOURCE = {"name": "Sinica Treebank sample", "author": "CKIP, Academia Sinica", "license": LICENCE}
NOTICE = (
    f"The Sinica Treebank sample is {LICENCE}, by CKIP, Academia Sinica. What you build from it "
    "is for non-commercial use only, and may be shared only with that credit and on those terms. "
    "This is why zh-pipeline does not bundle it."
)
_BLOCK_TREES = 100
_SPLITS = ("train",) * 8 + ("dev", "test")
_QUOTED_SHARE, _UNMARKED_SHARE = 0.06, 0.15
_BRACKETS = ("「」", "「」", "「」", "『』", "“”", "（）", "《》", "〈〉")


def convert_sinica(treebank: Path, output: Path, encoding: str | None = None) -> None:
    """Write train, dev and test.conllu: of each ten blocks of 100 trees, eight, one and one.

    varied.conllu repeats some training clauses as real text has them and the treebank does not:
    with quotation marks, or with no final mark.
    """
    malformed, rng = MalformedTrees(), random.Random(0)
    splits: dict[str, dict[str, list[Dependent]]] = {name: {} for name in (*_SPLITS, "varied")}
    for count, tree in enumerate(read_sinica(treebank, malformed.report, encoding), 1):
        number = count + malformed.count  # so that mending a tree moves no other to another split
        split = _SPLITS[(number - 1) // _BLOCK_TREES % len(_SPLITS)]
        splits[split][str(number)] = words = dependencies(tree)
        if split == "train" and rng.random() < _QUOTED_SHARE:
            splits["varied"][f"{number}-quoted"] = with_quotes(words, rng)
        if split == "train" and tree.final_mark and rng.random() < _UNMARKED_SHARE:
            splits["varied"][f"{number}-unmarked"] = words[:-1]
    if not any(splits.values()):
        raise InputError(f"{treebank}: no Sinica trees; {malformed}")
    output.mkdir(parents=True, exist_ok=True)
    for name, clauses in splits.items():
        with open_output(output / f"{name}.conllu") as file:
            file.writelines(_conllu(*clause) for clause in clauses.items())
        print(f"{output / name}.conllu: {len(clauses):,} clauses")
    print(f"{treebank}: {malformed}")
    print(NOTICE, file=sys.stderr)


def with_quotes(clause: list[Dependent], rng: random.Random) -> list[Dependent]:
    """Copy a clause, and enclose a phrase, or open or close a quotation of several clauses."""
    words = copy.deepcopy(clause)
    kind = rng.choice(("phrase", "phrase", "phrase", "opens", "closes", "whole"))
    nominals = [word for word in words if word.head and word.upos in ("NOUN", "PROPN", "VERB")]
    root = next(word for word in words if not word.head)
    head = rng.choice(nominals) if kind == "phrase" and nominals else root
    inside = [i for i, word in enumerate(words) if _is_under(word, head)]
    opening, closing = (
        Dependent(mark, "PUNCT", "PARENTHESISCATEGORY", [], head, "punct")
        for mark in rng.choice(_BRACKETS)
    )
    if kind != "opens":
        words.insert(inside[-1] + 1, closing)
    if kind != "closes":
        words.insert(inside[0], opening)
    return words


def _is_under(word: Dependent | None, head: Dependent) -> bool:
    while word and word is not head:
        word = word.head
    return word is head


def _conllu(sent_id: str, words: list[Dependent]) -> str:
    numbers: dict[Dependent | None, int] = {word: i for i, word in enumerate(words, 1)}
    lines = [f"# sent_id = {sent_id}", f"# text = {''.join(word.form for word in words)}"]
    for word in words:
        misc = "SpaceAfter=No" + (f"|Sinica={','.join(word.features)}" if word.features else "")
        lines.append(
            f"{numbers[word]}\t{word.form}\t{word.form}\t{word.upos}\t{word.tag}\t_"
            f"\t{numbers.get(word.head, 0)}\t{word.relation}\t_\t{misc}"
        )
    return "\n".join(lines) + "\n\n"
