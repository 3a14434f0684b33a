"""Export a trained pipeline as one that runs in int8, without torch."""

import shutil
import tempfile
from collections import defaultdict
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from torch import Tensor, nn

from zh_pipeline import __version__
from zh_pipeline.errors import InputError
from zh_pipeline.runtime.network import Arrays, shims_of
from zh_pipeline.training.syntax.quantize import quantize
from zh_pipeline.training.syntax.tracing import name_inputs, trace

_NETWORKS = {"zh_segmenter": ("encoder",), "zh_parser": ("scorer", "labeller")}
_LAZY_COMPONENTS = ("zh_aligner", "zh_salience")  # they cost nothing until they are used
_CALIBRATION_SENTENCES = 400


def export(trained: Path, calibration: Path, output: Path, card: Path | None = None) -> None:
    """Write the ONNX pipeline, with 16-bit torch weights beside it for fine-tuning."""
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").exists():
        raise InputError(f"{output}: the export would replace this folder, which is not a pipeline")
    nlp = spacy.load(trained)
    pipes: dict[str, Any] = {name: nlp.get_pipe(name) for name in _NETWORKS}
    shims: dict[str, Any] = {n: s for p in pipes.values() for n, s in shims_of(p.model).items()}
    torch_weights = {network: shim.to_bytes(torch.float16) for network, shim in shims.items()}

    docs = islice(DocBin().from_disk(calibration).get_docs(nlp.vocab), _CALIBRATION_SENTENCES)
    modules = {network: shim.module for network, shim in shims.items()}
    samples = _record_inputs(nlp, modules, list(docs))
    _pass_states_as_bytes(modules, samples)

    exported = spacy.blank("zh", config={"nlp": {"tokenizer": nlp.config["nlp"]["tokenizer"]}})
    exported.meta.update(name="pipeline_sm", version=__version__, license="CC BY-SA 4.0")
    exported.meta["requirements"] = [f"zh-pipeline>={__version__}"]
    for name, networks in _NETWORKS.items():
        files = pipes[name].to_files()
        for network in networks:
            graph = trace(modules[network], samples[network][0])
            graph = quantize(graph, map(name_inputs, samples[network]))
            files[f"{network}.onnx"] = graph.SerializeToString()
        exported.add_pipe(name).from_files(files)  # type: ignore[attr-defined]
    for name in _LAZY_COMPONENTS:
        exported.add_pipe(name)

    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(scratch, "new")
        exported.to_disk(folder)
        for name, networks in _NETWORKS.items():
            for network in networks:
                (folder / name / f"{network}.safetensors").write_bytes(torch_weights[network])
        if card:
            shutil.copy(card, folder / "README.md")
        if output.exists():
            output.rename(Path(scratch, "old"))
        folder.rename(output)


def _record_inputs(
    nlp: Language, modules: dict[str, nn.Module], docs: list[Doc]
) -> dict[str, list[Arrays]]:
    """Parse some documents, and note what each network was given."""
    samples: dict[str, list[Arrays]] = defaultdict(list)
    names = {module: name for name, module in modules.items()}

    def record(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        samples[names[module]].append(tuple(tensor.numpy() for tensor in inputs))

    hooks = [module.register_forward_pre_hook(record) for module in names]
    list(nlp.pipe(doc.text for doc in docs))
    for hook in hooks:
        hook.remove()
    return samples


class _ByteStates(nn.Module):
    """An encoder that gives its states as multiples of `step`."""

    def __init__(self, encoder: nn.Module, step: float) -> None:
        super().__init__()
        self.encoder, self.step = encoder, step

    def to_bytes(self, states: Tensor) -> Tensor:
        return (states * (1 / self.step)).round().clamp(-127, 127).to(torch.int8)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        states, boundaries = self.encoder(*inputs)
        return self.to_bytes(states), boundaries


def _pass_states_as_bytes(modules: dict[str, Any], samples: dict[str, list[Arrays]]) -> None:
    """Shrink the encoder's states, which are most of the memory that a long text takes."""
    step = float(np.percentile(np.abs(samples["scorer"][0][0]), 99.999)) / 127
    encoder = modules["encoder"] = _ByteStates(modules["encoder"], step)
    modules["scorer"].pool.weight.data *= step
    samples["scorer"] = [
        (encoder.to_bytes(torch.from_numpy(states)).numpy(), *others)
        for states, *others in samples["scorer"]
    ]
