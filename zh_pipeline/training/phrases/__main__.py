"""The steps of the phrase workflows."""

from pathlib import Path
from typing import Annotated

import typer

from zh_pipeline.formats.output import write_output
from zh_pipeline.training.alignment.tables import LABSE, Corpora, made, report
from zh_pipeline.training.steps import run_steps

HELD_OUT, FIRST_HALF = "held-out.lexicon", "first-half.lexicon"


def lexicons(folder: Path, corpora: Corpora) -> None:
    """Build two Vietnamese lexicons that have seen only parts of ALT's first half."""
    from zh_pipeline.training.alignment.vietnamese import LexiconBuilder
    from zh_pipeline.training.phrases import alt

    builder, lines = LexiconBuilder(corpora), alt.read_alt(corpora)
    for name, seen in (HELD_OUT, alt.LEXICON), (FIRST_HALF, alt.FIRST_HALF):
        _save(folder / name, builder.build(lines[seen]).to_bytes())


def pairs(folder: Path, corpora: Corpora, encoder: str = LABSE) -> None:
    """Label phrase pairs in ALT, with the lexicons that are in FOLDER."""
    from zh_pipeline.alignment.lexicon import read_lexicon
    from zh_pipeline.runtime.encoder import load_encoder
    from zh_pipeline.training.phrases import alt
    from zh_pipeline.training.phrases.corpus import write_labelled
    from zh_pipeline.training.phrases.labelling import Labeller

    lines, teacher = alt.read_alt(corpora), read_lexicon(folder / FIRST_HALF)
    splits = {
        "train": lines[alt.TRAIN],
        "dev": lines[alt.DEV],
        "test": alt.read_alt(corpora, "test"),
    }
    for name, split in splits.items():
        labelled = Labeller(split, teacher, load_encoder(encoder)).sampled()
        print(f"{name}: {write_labelled(folder / f'{name}.spacy', labelled):,} phrase pairs")


def convert(
    memory: Path,
    output: Path,
    encoder: str | None = None,
    proposed: Annotated[
        bool, typer.Option(help="Label all that the miner proposes, not a balanced sample.")
    ] = False,
) -> None:
    """Label phrase pairs in your own parallel sentences (TMX, TSV, CSV or XLSX), as a DocBin."""
    from zh_pipeline.alignment.languages import by_language
    from zh_pipeline.alignment.learning import improve
    from zh_pipeline.alignment.lexicon import bundled_lexicon
    from zh_pipeline.formats.bitext.pairs import read_known_pairs
    from zh_pipeline.phrases.candidates import Candidates
    from zh_pipeline.runtime.encoder import load_encoder
    from zh_pipeline.training.phrases.corpus import write_labelled
    from zh_pipeline.training.phrases.labelling import Labeller

    labelled: list[Candidates] = []
    for language, own in by_language(read_known_pairs(memory)).items():
        lexicon = bundled_lexicon(language.code)
        labeller = Labeller(own, improve(lexicon, own), load_encoder(encoder) if encoder else None)
        labelled += labeller.proposed(lexicon) if proposed else labeller.sampled()
    print(f"{write_labelled(output, labelled):,} phrase pairs")


def fit(folder: Path, output: Path, corpora: Corpora, encoder: str = LABSE) -> None:
    """Train the two default networks, with the lexicons that are in FOLDER."""
    from zh_pipeline.alignment.lexicon import read_lexicon
    from zh_pipeline.phrases import weights
    from zh_pipeline.runtime.encoder import load_encoder
    from zh_pipeline.training.phrases import default

    held_out, teacher = read_lexicon(folder / HELD_OUT), read_lexicon(folder / FIRST_HALF)
    matcher = default.train_matcher(corpora, held_out)
    _save(output / weights.SENTENCES, weights.dump_network(matcher))
    judge = default.train_judge(corpora, held_out, teacher, load_encoder(encoder))
    _save(output / weights.PHRASES, judge.to_bytes())


def bundle(folder: Path) -> None:
    """Copy the networks that `fit` has made into the package."""
    from zh_pipeline.phrases import weights

    for name in weights.SENTENCES, weights.PHRASES:
        _save(weights.BUNDLED / name, (folder / name).read_bytes())


def evaluate(
    output: Path, corpora: Corpora, labelled: Path | None = None, encoder: str | None = None
) -> None:
    """Score each stage of the bundled miner, and its classifier on the pairs in LABELLED."""
    from zh_pipeline.training.phrases.report import evaluate_miner

    report(evaluate_miner(corpora, labelled, encoder), output)


def bleu(folder: Path, output: Path, corpora: Corpora) -> None:
    """Translate ALT test with and without the pairs mined from the second half of ALT train."""
    from zh_pipeline.alignment.lexicon import read_lexicon
    from zh_pipeline.training.phrases import alt
    from zh_pipeline.training.phrases.translation import compare_systems

    lines, test = alt.read_alt(corpora), alt.read_alt(corpora, "test")
    lexicon = read_lexicon(folder / FIRST_HALF)
    systems = compare_systems(lines[alt.FIRST_HALF], lines[alt.SECOND_HALF], test, lexicon)
    report({"system": systems}, output)


def _save(path: Path, data: bytes) -> None:
    write_output(made(path), [data])


if __name__ == "__main__":
    run_steps(lexicons, pairs, convert, fit, bundle, evaluate, bleu)
