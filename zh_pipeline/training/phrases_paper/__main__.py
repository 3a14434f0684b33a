"""The steps of the workflow `phrases-paper`, besides those that `spacy train` does."""

from pathlib import Path
from typing import Any

import zh_pipeline
from zh_pipeline.formats.output import open_binary_output
from zh_pipeline.training.alignment.tables import Corpora, made, report
from zh_pipeline.training.steps import run_steps


def vectors(output: Path, corpora: Corpora, width: int = 300, epochs: int = 5) -> None:
    """Train word vectors on each side of ALT train."""
    from zh_pipeline.training.alignment.vietnamese import read_alt
    from zh_pipeline.training.phrases_paper.vectors import train_vectors

    with open_binary_output(made(output)) as stream:
        stream.write(train_vectors(read_alt(corpora), width, epochs))


def table(pairs: Path, output: Path, runs: list[Path]) -> None:
    """Score the last pipeline of each run, and the bundled one, on random and on hard negatives."""
    import spacy

    from zh_pipeline.phrases.scoring import score_labelled
    from zh_pipeline.training.phrases.corpus import read_labelled

    batch, rows = read_labelled(pairs), {}
    pipelines = {run.name: zh_pipeline.load(run / "model-last") for run in runs}
    pipes: dict[str, Any] = {n: nlp.get_pipe("zh_phrase_aligner") for n, nlp in pipelines.items()}
    pipes["bundled default"] = spacy.blank("zh").add_pipe("zh_phrase_aligner")
    for name, pipe in pipes.items():
        scores = score_labelled(batch, pipe.classifier.predict(batch), threshold=0.5)
        rows[name] = {
            f"{kind} {measure.upper()}": 100 * scores["phrases_per_type"][kind][measure]
            for kind in ("random", "hard")
            for measure in "prf"
        }
    report({"classifier": rows}, output)


if __name__ == "__main__":
    run_steps(vectors, table)
