"""Have the teacher label text, keeping its best guesses for the student to learn from."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from zh_pipeline.formats.output import open_output
from zh_pipeline.formats.text import read_lines
from zh_pipeline.syntax.architectures import onnx_encoder
from zh_pipeline.syntax.layout import Words
from zh_pipeline.syntax.targets import SOFT_TARGETS, Targets
from zh_pipeline.training.syntax.convert import save_docs
from zh_pipeline.training.syntax.corpus import ORIGIN_FILE
from zh_pipeline.training.syntax.quantize import quantize_by_batch
from zh_pipeline.training.syntax.tracing import trace

_SHARD_SENTENCES = 2000
_DOC_CHARACTERS = 300  # a Doc costs more to load than a short sentence costs to train on


def label(teacher: Path, sentences: Path, output: Path, part: int = 0, parts: int = 1) -> None:
    """Label a file of sentences, shard by shard. A run that was stopped resumes.

    Several processes can share the work, each taking one `part` of the shards.
    """
    nlp = spacy.load(teacher)
    _speed_up(nlp)
    _prepare(output, nlp, sentences)
    shards = spacy.util.minibatch(read_lines(sentences), _SHARD_SENTENCES)
    for number, shard in enumerate(shards):
        path = output / f"{number:05}.spacy"
        if number % parts == part and not path.exists():
            with nlp.memory_zone():
                docs = label_texts(nlp, _pack(shard))
                save_docs(DocBin(docs=docs, store_user_data=True), path)
            print(path, flush=True)


def _prepare(output: Path, nlp: Language, sentences: Path) -> None:
    """Note where the shards come from, clearing any of another teacher or other sentences."""
    parser: Any = nlp.get_pipe("zh_parser")
    origin = {
        "teacher": parser.cfg["encoder_id"],
        "sentences": hashlib.sha256(sentences.read_bytes()).hexdigest(),
        "labels": parser.label_data,
    }
    output.mkdir(parents=True, exist_ok=True)
    if (output / ORIGIN_FILE).exists() and srsly.read_json(output / ORIGIN_FILE) != origin:
        for shard in output.glob("[0-9]*.spacy"):
            shard.unlink()
    with open_output(output / ORIGIN_FILE) as file:
        file.write(srsly.json_dumps(origin))


def _speed_up(nlp: Language) -> None:
    """Run the teacher's encoder in int8, which nearly halves the time."""
    segmenter: Any = nlp.get_pipe("zh_segmenter")
    inputs = segmenter.features(np.arange(8, dtype=np.int32), np.array([5, 3]))
    graph = quantize_by_batch(trace(segmenter.model.shims[0].module, inputs))
    segmenter.model = onnx_encoder(torch.get_num_threads())
    segmenter.model.shims[0].from_bytes(graph)


def _pack(sentences: list[str]) -> list[str]:
    """Join sentences of like length, a paragraph each."""
    texts = [""]
    for sentence in sorted(sentences, key=len):
        if len(texts[-1]) >= _DOC_CHARACTERS:
            texts.append("")
        texts[-1] += f"{sentence}\n\n"
    return [text.rstrip() for text in texts]


def label_texts(nlp: Language, texts: list[str]) -> list[Doc]:
    """Parse texts, and put each task's soft targets in `user_data`."""
    segmenter: Any = nlp.get_pipe("zh_segmenter")
    parser: Any = nlp.get_pipe("zh_parser")
    docs = segmenter.annotate([nlp.make_doc(text) for text in texts])
    encoding = segmenter.encoding_of(docs)
    layout, words = encoding.layout, Words.of(docs, encoding.layout)
    chunks = list(parser.score_chunks(encoding, words))

    order = np.concatenate([chunk.words for chunk in chunks]).argsort()
    guesses = {"boundaries": Targets.best_guesses(encoding.boundaries)}
    for task in ("tags", "entities", "heads", "relations"):
        parts = [_guesses(chunk, task) for chunk in chunks]
        classes = np.concatenate([part.classes for part in parts])
        guesses[task] = Targets(classes, np.concatenate([part.weights for part in parts]))[order]
    parser.set_annotations(docs, parser.decode(words, chunks))

    unit_bounds = layout.units.starts.searchsorted(layout.offsets)
    word_bounds = words.tokens.searchsorted(words.token_bounds)
    for i, doc in enumerate(docs):
        stored = doc.user_data[SOFT_TARGETS] = {}
        for task, targets in guesses.items():
            bounds = unit_bounds if task == "boundaries" else word_bounds
            own = targets[bounds[i] : bounds[i + 1]]
            stored[task] = own.classes.astype(np.int16), own.weights.astype(np.float16)
    return docs


def _guesses(chunk: Any, task: str) -> Targets:
    if task != "heads":
        return Targets.best_guesses(getattr(chunk, task))
    # The tree's head comes first, since the relations are those of its arc.
    rows, columns = np.arange(len(chunk.heads)), chunk.heads - chunk.firsts
    arcs = chunk.arcs.copy()
    arcs[rows, columns] = arcs.max(1) + 1e-3
    heads = Targets.best_guesses(arcs)
    return Targets(heads.classes - (rows - chunk.firsts)[:, None], heads.weights)
