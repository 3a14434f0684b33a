"""The transition parser's registered architectures.

Each has two networks. `words` runs once for some sentences, and returns tables with a row a word.
`actions` takes those tables and a batch of states, and scores every action.
"""

from typing import Any

from spacy.util import registry
from thinc.api import Model

from zh_pipeline.runtime.network import network, network_group
from zh_pipeline.runtime.onnx_shim import OnnxShim
from zh_pipeline.syntax.architectures import torch_network

NETWORKS = ("words", "actions")


@registry.architectures("zh_pipeline.TransitionMlp.v1")
def mlp(
    word_width: int = 50, character_width: int = 100, width: int = 200, context_depth: int = 0
) -> Model:
    """Train the paper's MLP. `context_depth` layers of BiLSTM over the words are our addition."""
    return _torch_networks("torch_mlp", "Mlp", locals())


@registry.architectures("zh_pipeline.StackGru.v1")
def stack_gru(
    word_width: int = 50,
    character_width: int = 100,
    width: int = 200,
    depth: int = 2,
    joint_width: int = 200,
    context_depth: int = 0,
) -> Model:
    """Train the paper's stack-GRU, which has no `joint_width` layer over the two GRUs' outputs."""
    return _torch_networks("torch_stack_gru", "StackGru", locals())


@registry.architectures("zh_pipeline.OnnxTransition.v1")
def onnx_transition(threads: int = 1) -> Model:
    """Run any exported transition parser."""
    return network_group("transition", *(network(name, OnnxShim(threads)) for name in NETWORKS))


def _torch_networks(module: str, prefix: str, settings: dict[str, Any]) -> Model:
    members = (
        torch_network(name, f"transition.{module}", prefix + name.title(), settings)
        for name in NETWORKS
    )
    return network_group("transition", *members)
