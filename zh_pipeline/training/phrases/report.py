"""Gather the miner's figures in tables."""

from pathlib import Path
from statistics import mean

from zh_pipeline.alignment.languages import LANGUAGES
from zh_pipeline.phrases.miner import Miner
from zh_pipeline.phrases.scoring import score_labelled
from zh_pipeline.training.phrases import evaluation
from zh_pipeline.training.phrases.corpus import read_labelled
from zh_pipeline.training.phrases.evaluation import Figures

Table = dict[str, Figures]

_NTREX_PAIRS = ("zh-CN", "vi"), ("zh-TW", "vi"), ("zh-CN", "en"), ("zh-TW", "en")
_DEALS = 5  # of the lines to the two sides; F1 moves by a point from one to the next
_STEPS = {"the next paragraph": 1, "another article": 60}


def evaluate_miner(corpora: Path, labelled: Path | None, encoder: str | None) -> dict[str, Table]:
    """With an encoder, only the XQuAD tables are made, since it changes nothing else."""
    miner = Miner(encoder=encoder)
    tables = _xquad_tables(miner, corpora)
    if encoder is None:
        tables |= _ntrex_tables(miner, corpora)
        if labelled:
            batch = read_labelled(labelled)
            chances = miner.classifier.predict(batch)
            for threshold in 0.5, miner.threshold:
                scores = score_labelled(batch, chances, threshold)
                tables[f"labelled pairs, at {threshold}"] = _classifier_table(scores)
    return tables


def _xquad_tables(miner: Miner, corpora: Path) -> dict[str, Table]:
    rows = evaluation.read_xquad(corpora)
    mined = list(miner.mine_all((row["zh"], row["vi"]) for row in rows))
    third = len(rows) // 3
    parts = {"all": slice(None), "first third": slice(third), "the rest": slice(third, None)}
    tables = {"XQuAD": {n: evaluation.score_gold(rows[p], mined[p]) for n, p in parts.items()}}
    if miner.encoder is None:
        tables["coverage"] = {"gold pairs": evaluation.coverage(miner, rows)}
        tables["paired with"] = {
            name: {"yield, %": evaluation.unrelated_share(miner, rows, mined, step)}
            for name, step in _STEPS.items()
        }
    return tables


def _ntrex_tables(miner: Miner, corpora: Path) -> dict[str, Table]:
    sentences, documents = {}, {}
    for sides in _NTREX_PAIRS:
        name = " ".join(sides)
        zh, other = (evaluation.read_ntrex(corpora, side) for side in sides)
        parts = range(len(zh)), range(len(zh) // 3, len(zh))
        deals = [
            evaluation.hidden_sentences(miner, zh, other, LANGUAGES[sides[1]], parts, seed)
            for seed in range(_DEALS)
        ]
        sentences[name] = {key: mean(whole[key] for whole, _ in deals) for key in deals[0][0]}
        sentences[name]["least f1"] = min(whole["f1"] for whole, _ in deals)
        sentences[name]["f1 of the last two thirds"] = mean(rest["f1"] for _, rest in deals)
        articles = (evaluation.ntrex_documents(corpora, side) for side in sides)
        documents[name] = evaluation.hidden_documents(miner, *articles)
    return {"NTREX sentences": sentences, "NTREX articles": documents}


def _classifier_table(scores: dict) -> Table:
    rows = {"all": {name: scores[f"phrases_{name}"] for name in "prf"}} | scores["phrases_per_type"]
    return {
        name: {"precision": 100 * row["p"], "recall": 100 * row["r"], "f1": 100 * row["f"]}
        for name, row in rows.items()
    }
