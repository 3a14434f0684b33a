"""The registered architectures: torch ones to train, and ONNX ones to run what was exported."""

from functools import partial
from typing import Any

from spacy.util import registry
from thinc.api import Model

from zh_pipeline.runtime.extras import require
from zh_pipeline.runtime.network import network, network_group
from zh_pipeline.runtime.onnx_shim import OnnxShim


@registry.architectures("zh_pipeline.OnnxEncoder.v1")
def onnx_encoder(threads: int = 1) -> Model:
    """Run any exported encoder."""
    return network("encoder", OnnxShim(threads))


@registry.architectures("zh_pipeline.OnnxParser.v1")
def onnx_parser(threads: int = 1) -> Model:
    """Run any exported graph parser."""
    members = (network(name, OnnxShim(threads)) for name in ("scorer", "labeller"))
    return network_group("parser", *members)


@registry.architectures("zh_pipeline.BertEncoder.v1")
def bert_encoder(
    pretrained: str | None, width: int, depth: int, rate: float, masking: float
) -> Model:
    """Fine-tune a BERT at `rate` times the learning rate, hiding a share of units from it."""
    return torch_network("encoder", "torch_encoders", "BertEncoder", locals())


@registry.architectures("zh_pipeline.ConvEncoder.v1")
def conv_encoder(
    pretrained: str | None,
    width: int,
    depth: int,
    unit_rows: int,
    bigram_rows: int,
    bigram_width: int,
) -> Model:
    """Train convolutions over units, whose embeddings may start from a BERT's."""
    return torch_network("encoder", "torch_encoders", "ConvEncoder", locals())


@registry.architectures("zh_pipeline.BiaffineParser.v1")
def biaffine_parser(
    encoder_width: int, width: int, depth: int, arc_width: int, label_width: int
) -> Model:
    """Train a BiLSTM and biaffine parser on the states of the segmenter's encoder."""
    scorer = torch_network("scorer", "torch_parser", "ArcScorer", locals())
    sizes = {"label_width": label_width}
    labeller = torch_network("labeller", "torch_parser", "ArcLabeller", sizes)
    return network_group("parser", scorer, labeller)


def torch_network(name: str, module: str, class_name: str, settings: dict[str, Any]) -> Model:
    """Wrap a class from a module of this package, importing torch only now."""
    shim_class = require("zh_pipeline.runtime.torch_shim", "train").TorchShim
    layers = getattr(require(f"zh_pipeline.syntax.{module}", "train"), class_name)
    return network(name, shim_class(partial(layers, **settings)))
