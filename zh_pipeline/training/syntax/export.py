"""Export a trained pipeline as one that runs in int8, without torch."""

import shutil
import tempfile
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from zh_pipeline import __version__
from zh_pipeline.runtime.network import Arrays, shims_of
from zh_pipeline.training.syntax.quantize import quantize
from zh_pipeline.training.syntax.tracing import name_inputs, trace

_COMPONENTS = ("zh_segmenter", "zh_parser")
_LAZY_COMPONENTS = ("zh_aligner", "zh_salience")  # they cost nothing until they are used
_CALIBRATION_SENTENCES = 400


def export(trained: Path, calibration: Path, output: Path, card: Path | None = None) -> None:
    """Write the ONNX pipeline, with 16-bit torch weights beside it for fine-tuning."""
    nlp = spacy.load(trained)
    docs = islice(DocBin().from_disk(calibration).get_docs(nlp.vocab), _CALIBRATION_SENTENCES)
    samples = _record_inputs(nlp, list(docs))

    exported = spacy.blank("zh", config={"nlp": {"tokenizer": nlp.config["nlp"]["tokenizer"]}})
    exported.meta.update(name="pipeline_sm", version=__version__, license="CC BY-SA 4.0")
    exported.meta["requirements"] = [f"zh-pipeline>={__version__}"]
    torch_weights = {}
    for name in _COMPONENTS:
        source: Any = nlp.get_pipe(name)
        files = source.to_files()
        for network, shim in shims_of(source.model).items():
            module, inputs = shim.module, samples[network]  # type: ignore[attr-defined]
            graph = quantize(trace(network, module, inputs[0]), map(name_inputs, inputs))
            files[f"{network}.onnx"] = graph.SerializeToString()
            torch_weights[name, network] = shim.to_bytes(torch.float16)  # type: ignore[call-arg]
        exported.add_pipe(name).from_files(files)  # type: ignore[attr-defined]

    for name in _LAZY_COMPONENTS:
        exported.add_pipe(name)

    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(scratch, "new")
        exported.to_disk(folder)
        for (name, network), data in torch_weights.items():
            (folder / name / f"{network}.safetensors").write_bytes(data)
        if card:
            shutil.copy(card, folder / "README.md")
        if output.exists():
            output.rename(Path(scratch, "old"))
        folder.rename(output)


def _record_inputs(nlp: Language, docs: list[Doc]) -> dict[str, list[Arrays]]:
    """Parse some documents, and note what each network was given."""
    samples: dict[str, list[Arrays]] = defaultdict(list)
    hooks = []
    for _, pipe in nlp.pipeline:
        for name, shim in shims_of(pipe.model).items():  # type: ignore[attr-defined]

            def record(module: object, inputs: tuple, name: str = name) -> None:
                samples[name].append(tuple(tensor.numpy() for tensor in inputs))

            hooks.append(shim.module.register_forward_pre_hook(record))  # type: ignore[attr-defined]
    list(nlp.pipe(doc.text for doc in docs))
    for hook in hooks:
        hook.remove()
    samples["scorer"] = [(states.astype("float16"), *rest) for states, *rest in samples["scorer"]]
    return samples
