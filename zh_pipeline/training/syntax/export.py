"""Export a trained pipeline as one that runs without torch."""

import tempfile
from collections import defaultdict
from collections.abc import Mapping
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
from zh_pipeline.training.syntax.quantize import halve, quantize
from zh_pipeline.training.syntax.tracing import name_inputs, trace

_NETWORKS = {"zh_segmenter": ("encoder",), "zh_parser": ("scorer", "labeller")}
_LAZY_COMPONENTS = ("zh_aligner", "zh_phrase_aligner", "zh_salience")  # free until they are used
_CALIBRATION_SENTENCES = 400
_TRACED_SENTENCES = 5


def export(
    trained: Path, calibration: Path, output: Path, card: Path | None = None, int8: bool = True
) -> None:
    """Write the ONNX pipeline. An int8 one has 16-bit torch weights beside it for fine-tuning."""
    nlp = spacy.load(trained)
    pipes: dict[str, Any] = {name: nlp.get_pipe(name) for name in _NETWORKS}
    shims: dict[str, Any] = {n: s for p in pipes.values() for n, s in shims_of(p.model).items()}
    torch_weights = {
        Path(name, f"{network}.safetensors"): shims[network].to_bytes(torch.float16)
        for name, networks in _NETWORKS.items()
        for network in networks
        if int8
    }

    count = _CALIBRATION_SENTENCES if int8 else _TRACED_SENTENCES
    docs = islice(DocBin().from_disk(calibration).get_docs(nlp.vocab), count)
    modules = {network: shim.module for network, shim in shims.items()}
    samples = record_inputs(nlp, modules, list(docs))
    if int8:
        _pass_states_as_bytes(modules, samples)

    basics = nlp.config["nlp"]
    exported = spacy.blank(basics["lang"], config={"nlp": {"tokenizer": basics["tokenizer"]}})
    exported.meta.update(name="pipeline_sm", version=__version__, license="CC BY-SA 4.0")
    exported.meta.update(requirements=[f"zh-pipeline>={__version__}"], spacy_version=">=3.8.0,<4")
    for name, networks in _NETWORKS.items():
        files = pipes[name].to_files()
        for network in networks:
            graph = trace(modules[network], samples[network][0])
            graph = quantize(graph, map(name_inputs, samples[network])) if int8 else halve(graph)
            files[f"{network}.onnx"] = graph.SerializeToString()
        settings = {"unit": pipes[name].unit} if name == "zh_segmenter" else {}
        exported.add_pipe(name, config=settings).from_files(files)  # type: ignore[attr-defined]
    for name in _LAZY_COMPONENTS if nlp.lang == "zh" else ():
        exported.add_pipe(name)

    card_file = {Path("README.md"): card.read_bytes()} if card else {}
    save_pipeline(exported, output, torch_weights | card_file)


def save_pipeline(nlp: Language, output: Path, extra_files: Mapping[Path, bytes]) -> None:
    """Write a pipeline whole or not at all, replacing only a folder that is one."""
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").exists():
        raise InputError(f"{output}: the export would replace this folder, which is not a pipeline")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder = Path(scratch, "new")
        nlp.to_disk(folder)
        for path, data in extra_files.items():
            (folder / path).write_bytes(data)
        if output.exists():
            output.rename(Path(scratch, "old"))
        folder.rename(output)


def record_inputs(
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
