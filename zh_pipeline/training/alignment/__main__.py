"""The steps of the alignment workflows."""

from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline.alignment.lexicon import read_lexicon
from zh_pipeline.alignment.search.weights import FILE_NAME
from zh_pipeline.alignment.storage import BUNDLED
from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_binary_output, open_output
from zh_pipeline.training.alignment.tables import LABSE, Corpora, made, report
from zh_pipeline.training.steps import run_steps


def neighbours(output: Path, corpora: Corpora, encoder: str = LABSE) -> None:
    """Find the English words that an encoder puts nearest to each common Chinese word."""
    import numpy as np

    from zh_pipeline.runtime.encoder import Encoder
    from zh_pipeline.training.alignment import bitext, dictionary
    from zh_pipeline.training.alignment.neighbours import nearest_words, word_lists

    sentences = (
        en for name in bitext.SOURCES for _, en in bitext.read_pairs(corpora, name)[:10_000]
    )
    zh, en = word_lists(*dictionary.read_sources(corpora), sentences)
    with open_binary_output(made(output)) as stream:
        np.savez(stream, allow_pickle=False, **nearest_words(Encoder(encoder), zh, en))


def lexicon(neighbours: Path, output: Path, corpora: Corpora) -> None:
    """Build the English lexicon."""
    import numpy as np

    from zh_pipeline.alignment.learning import sentence_evidence
    from zh_pipeline.training.alignment import bitext, dictionary
    from zh_pipeline.training.alignment.lexicon import final_lexicon, seed_lexicon

    seed = seed_lexicon(*dictionary.read_sources(corpora), dict(np.load(neighbours)))
    evidence = [
        sentence_evidence(seed, bitext.read_pairs(corpora, name)) for name in bitext.SOURCES
    ]
    with open_binary_output(made(output)) as stream:
        stream.write(final_lexicon(seed, evidence).to_bytes())


def vietnamese_lexicon(output: Path, corpora: Corpora) -> None:
    """Build the Vietnamese lexicon, which starts from the words of the bundled English one."""
    from zh_pipeline.training.alignment.vietnamese import build_lexicon, read_alt

    data = build_lexicon(corpora, read_alt(corpora)).to_bytes()
    with open_binary_output(made(output)) as stream:
        stream.write(data)


def tune(lexicon: Path, output: Path, corpora: Corpora, encoder: str = LABSE) -> None:
    """Fit the weights of the bead search, without the encoder and then with it."""
    from zh_pipeline.runtime.encoder import Encoder
    from zh_pipeline.training.alignment.tuning import tune_weights

    weights = tune_weights(corpora, read_lexicon(lexicon), Encoder(encoder))
    with open_output(made(output)) as stream:
        stream.write(weights.to_json())


def learn(
    memories: list[Path],
    output: Annotated[Path, typer.Option("--output", "-o")],
    language: str | None = None,
) -> None:
    """Improve the bundled lexicon with glossaries and translation memories, for --lexicon."""
    from zh_pipeline.alignment.aligner import Aligner
    from zh_pipeline.formats.bitext.pairs import read_known_pairs

    aligner = Aligner(language=language)
    files = [read_known_pairs(path, language=aligner.language) for path in memories]
    aligner.learn(*files)
    learned, *others = aligner.own_lexicons.values()
    if others:
        raise InputError("a lexicon is for one language, but these pairs are in two")
    with open_binary_output(made(output)) as stream:
        stream.write(learned.to_bytes())
    print(f"Learned from {sum(map(len, files)):,} pairs.")


def convert(beads: Path, output: Path) -> None:
    """Turn JSONL rows of segments and true beads into a DocBin, for `spacy train` or `evaluate`."""
    from zh_pipeline.training.alignment.conversion import gold_docs

    data = gold_docs(beads).to_bytes()
    with open_binary_output(made(output)) as stream:
        stream.write(data)


def bundle(folder: Path, language: str = "en") -> None:
    """Copy a language's lexicon into the package, and with the English one the weights."""
    for name in ("en.lexicon", FILE_NAME) if language == "en" else (f"{language}.lexicon",):
        with open_binary_output(BUNDLED / name) as stream:
            stream.write((folder / name).read_bytes())


def evaluate(output: Path, corpora: Corpora, encoder: str | None = None) -> None:
    """Score beads, confidence and links on the gold sets."""
    from zh_pipeline.training.alignment.evaluation import evaluate_aligner

    report(evaluate_aligner(corpora, encoder), output)


def compare(output: Path, corpora: Corpora) -> None:
    """Print the paper's comparison of joint alignment with its baselines."""
    from zh_pipeline.training.alignment.comparison import compare_methods

    report(compare_methods(corpora), output)


if __name__ == "__main__":
    run_steps(
        neighbours, lexicon, vietnamese_lexicon, tune, bundle, learn, convert, evaluate, compare
    )
