"""CoNLL 2018 scores of `zh-pipeline parse` from raw text: python benchmarks/parse_accuracy.py

Each treebank's sentences are joined into one text, so the sentence rules count too.
Further arguments, such as `--model FOLDER`, go to the command.
"""

import io
import re
import subprocess
import sys
from pathlib import Path

from timing import CLI, corpora
from udtools import udeval

MEASURES = ("Words", "Sentences", "UPOS", "XPOS", "Lemmas", "UAS", "LAS")
SAMPLE = Path(__file__).parent.parent / "corpus/sample/syntax"


def score(gold: str, separator: str) -> list[float]:
    text = separator.join(re.findall(r"^# text = (.*)$", gold, re.MULTILINE))
    command = [*CLI, "parse", "-", "--format", "conllu", "--quiet", *sys.argv[1:]]
    output = subprocess.check_output(command, input=text, encoding="utf-8")
    trees = (udeval.load_conllu(io.StringIO(t), "trees", {}) for t in (gold, output))
    scores = udeval.evaluate(*trees)
    return [100 * scores[measure].f1 for measure in MEASURES]


def main() -> None:
    treebanks = corpora() / "treebanks"
    sets = {
        "GSD test": ([treebanks / "UD_Chinese-GSD/zh_gsd-ud-test.conllu"], ""),
        "GSDSimp test": ([treebanks / "UD_Chinese-GSDSimp/zh_gsdsimp-ud-test.conllu"], ""),
        "CFL": ([treebanks / "UD_Chinese-CFL/zh_cfl-ud-test.conllu"], ""),
        # A paragraph each, since many of these have no final stop.
        "Questions and speech": (sorted(SAMPLE.glob("*-test.conllu")), "\n\n"),
    }
    print("|", " | ".join(["Test set", *MEASURES]), "|")
    for name, (paths, separator) in sets.items():
        scores = score("".join(path.read_text("utf-8") for path in paths), separator)
        print("|", " | ".join([name, *(f"{value:.1f}" for value in scores)]), "|")


if __name__ == "__main__":
    main()
