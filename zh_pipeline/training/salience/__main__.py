"""The steps of the salience workflows: `python -m zh_pipeline.training.salience --help`."""

import json
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import track

from zh_pipeline.formats.jsonl import dump_row, read_rows
from zh_pipeline.formats.output import open_binary_output, open_output
from zh_pipeline.salience.document import Document, Ranker
from zh_pipeline.salience.methods import METHODS, ranker_named
from zh_pipeline.salience.paper.background import count_background
from zh_pipeline.salience.paper.embeddings import PARAGRAPH_MODELS, WORD_MODELS
from zh_pipeline.salience.paper.svm import SVM
from zh_pipeline.salience.store import BUNDLED, SUFFIX, Store
from zh_pipeline.training.salience import compare as table
from zh_pipeline.training.salience import corpora as data
from zh_pipeline.training.salience.background import segment_folder, train_embedding
from zh_pipeline.training.salience.default import build_default
from zh_pipeline.training.salience.peers import SUMY, Sumy
from zh_pipeline.training.steps import run_steps

BUNDLED_PARTS = ("characters", "network", "counts", "cbow", "skipgram", "svm", "svm-cbow")


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_binary_output(path) as file:
        file.write(content)
    print(f"{path}: {len(content):,} bytes")


def _save(store: Store, folder: Path) -> None:
    for name, content in store.own_parts().items():
        _write(folder / f"{name}{SUFFIX}", content)


def segment(folder: Path, output: Path, characters: int = 600_000) -> None:
    """Cut a folder of text into words, taking up to --characters from each entry in it."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with open_output(output) as file:
        file.writelines(dump_row({"words": text}) for text in segment_folder(folder, characters))


def background(
    words: Path, output: Path, width: int = 50, epochs: int = 5, embeddings: bool = True
) -> None:
    """Count the background model, and train the four embeddings, on what `segment` wrote."""
    texts, store = [row.fields["words"] for row in read_rows(words)], Store()
    for name, arrays in count_background(texts).items():
        store.put(name, arrays)
    for name in track(WORD_MODELS + PARAGRAPH_MODELS if embeddings else (), "Embeddings"):
        store.put(name, train_embedding(name, texts, width, epochs))
    _save(store, output)


def svm(corpora: Path, background: Path, documents: int = 75) -> None:
    """Train the three SVMs on --documents of each genre, and add them to a background folder."""
    store, trained = Store(background), Store()
    genres = data.read_split(corpora, "train").values()
    sample = chain(*zip(*(table.sample_documents(g, documents) for g in genres), strict=False))
    examples = [(Document(d.sentences, store=store), d.references) for d in sample]
    for ranker in METHODS.values():
        if isinstance(ranker, SVM):
            ranker.fit(examples, trained)
    _save(trained, background)


def default(corpora: Path, output: Path, seed: int = 0) -> None:
    """Train the default ranker from scratch."""
    store = Store()
    build_default(corpora, store, seed)
    _save(store, output)


def bundle(folders: list[Path]) -> None:
    """Copy into the package those parts of the folders that it ships."""
    parts = {name: part for folder in folders for name, part in Store(folder).own_parts().items()}
    _save(Store(parts={name: parts[name] for name in BUNDLED_PARTS if name in parts}), BUNDLED)


def convert(documents: Path, output: Path) -> None:
    """Convert JSONL rows of "text" or "sentences", with "summaries", for spacy train."""
    from zh_pipeline.training.salience.convert import to_docbin

    _write(output, to_docbin(data.read_summarized(documents)).to_bytes())


def compare(
    corpora: Annotated[Path, typer.Argument(help="The corpora, or a JSONL file with summaries.")],
    output: Path,
    background: Path | None = None,
    method: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, all.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Documents from each set.")] = None,
) -> None:
    """Print the ROUGE of each method and of sumy's, and save it as JSON."""
    names = method or [*METHODS, *SUMY]
    rankers: dict[str, Ranker] = {n: Sumy(n) if n in SUMY else ranker_named(n) for n in names}
    sets = (
        data.read_test_sets(corpora)
        if corpora.is_dir()
        else {corpora.name: data.read_summarized(corpora)}
    )
    store = Store(background)
    scores: dict[str, dict[str, table.Scores]] = {}
    for name, documents in sets.items():
        drawn = track(table.sample_documents(documents, sample), f"Test set {len(scores) + 1}")
        scores[name] = table.score_rankers(rankers, drawn, store)
    print(table.format_scores(scores))
    _write(output, json.dumps(scores, indent=2).encode())


if __name__ == "__main__":
    run_steps(segment, background, svm, default, bundle, convert, compare)
