"""The steps of the speech workflows: `python -m zh_pipeline.training.speech --help`."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.progress import track

from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_binary_output, write_output
from zh_pipeline.salience.document import Labelled
from zh_pipeline.salience.methods import METHODS, ranker_named
from zh_pipeline.salience.store import Store, part_files
from zh_pipeline.speech.breaks import MODEL
from zh_pipeline.speech.recognizer import Recognizer
from zh_pipeline.speech.whisper_models import DEFAULT_MODEL
from zh_pipeline.training.alignment.dictionary import read_cedict
from zh_pipeline.training.salience import corpora as data
from zh_pipeline.training.salience.compare import format_scores, sample_documents
from zh_pipeline.training.speech import errors as mishearing
from zh_pipeline.training.speech.breaks import SOURCES, train_breaks
from zh_pipeline.training.speech.groups import SVMS, WITH_PARAGRAPH_VECTORS, score_groups
from zh_pipeline.training.speech.synthetic import SENTENCES, write_talks
from zh_pipeline.training.steps import run_steps

_CEDICT = "lexicons/cc-cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"


def _in_a_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def breaks(corpora: Path, output: Path = MODEL) -> None:
    """Train the model of commas and stops. By default it replaces the bundled one."""
    texts = [
        t for name, n in SOURCES.items() for t in data.sample_texts(corpora / "text" / name, n)
    ]
    if not texts:
        raise InputError(f"{corpora / 'text'}: none of {', '.join(SOURCES)} is here")
    with open_binary_output(_in_a_folder(output)) as file:
        np.save(file, train_breaks(texts), allow_pickle=False)


def synthesize(
    documents: Path, manifest: Path, talks: int = 12, seed: int = 0, stress: bool = True
) -> None:
    """Make synthetic talks from the sentences of a JSONL file, and a manifest of them."""
    found = (s.strip() for document in data.read_summarized(documents) for s in document.sentences)
    sentences = sorted({sentence for sentence in found if sentence.endswith("。")})
    if len(sentences) < SENTENCES:
        raise InputError(f"{documents}: fewer than {SENTENCES} sentences")
    write_talks(_in_a_folder(manifest), sentences, talks, np.random.default_rng(seed), stress)


def convert(manifest: Path, output: Path, whisper: str = DEFAULT_MODEL) -> None:
    """Convert JSONL rows of "audio", "summary" and perhaps "transcript", for spacy train."""
    from spacy.tokens import DocBin

    from zh_pipeline.training.speech.recordings import read_recordings

    docs = track(read_recordings(manifest, Recognizer(whisper, print)), "Measuring")
    docbin = DocBin(["ORTH", "SENT_START"], store_user_data=True, docs=docs)
    write_output(_in_a_folder(output), [docbin.to_bytes()])


def groups(train: Path, dev: Path, output: Path, background: Path | None = None) -> None:
    """Train the SVM on each feature group of what `convert` wrote, and print its ROUGE."""
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    from zh_pipeline.salience import extensions  # noqa: F401  (declares reference_summaries)
    from zh_pipeline.salience.docs import read_doc

    def labelled(path: Path) -> list[Labelled]:
        docs = DocBin().from_disk(path).get_docs(Vocab())
        return [(read_doc(doc, store)[0], doc._.reference_summaries) for doc in docs]

    store, has_vectors = Store(background), background and "pv-dm" in part_files(background)
    svms = SVMS | WITH_PARAGRAPH_VECTORS if has_vectors else SVMS
    scores = score_groups(svms, labelled(train), labelled(dev), store)
    print(format_scores({dev.name: scores}))
    write_output(_in_a_folder(output), [json.dumps(scores, indent=2)])


def errors(
    corpora: Path,
    output: Path,
    background: Path | None = None,
    method: Annotated[list[str] | None, typer.Option(help="Repeatable. By default, all.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Documents from each set.")] = None,
) -> None:
    """Print each method's ROUGE with 0, 20 and 40% of the characters misheard."""
    rankers = {name: ranker_named(name) for name in method or METHODS}
    sounds, sets = read_cedict(corpora / _CEDICT).readings, data.read_test_sets(corpora)
    store, scores = Store(background), {}
    for name in ("releases", "vcsum"):
        documents = sample_documents(sets[name], sample)
        mishear = mishearing.Mishearing(sounds, "".join(s for d in sets[name] for s in d.sentences))
        for rate in track(mishearing.RATES, name):
            column = f"{name} {rate:.0%}"
            scores[column] = mishearing.score_misheard(rankers, documents, mishear, rate, store)
    print(mishearing.format_misheard(scores, list(rankers)))
    write_output(_in_a_folder(output), [json.dumps(scores, indent=2)])


if __name__ == "__main__":
    run_steps(breaks, synthesize, convert, groups, errors)
