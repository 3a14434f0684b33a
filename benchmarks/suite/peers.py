"""Measure the peers on the same inputs. One that is missing is named and skipped."""

from importlib.util import find_spec

from timing import without_torch

from suite.inputs import Inputs, sampled
from suite.routes import Figures, through_python

LABSE = "sentence-transformers/LaBSE"

_LABSE_CHARACTERS = 12_000  # it would take minutes over a whole large input
_HOW_TO_GET = {
    "zh_core_web_sm": "python -m spacy download zh_core_web_sm",
    "sumy": "pip install '.[benchmarks]'",
    "LaBSE": f"pip install '.[encoder]' && hf download {LABSE}",
}


def measure(peer: str, inputs: Inputs) -> dict[str, Figures]:
    """Return the peer's figures under its name, or nothing."""
    if not _is_installed(peer):
        print(f"skipped the peer {peer}, which is missing: {_HOW_TO_GET[peer]}")
        return {}
    if peer == "LaBSE":
        return {peer: through_python("labse", sampled(inputs, _LABSE_CHARACTERS))}
    with without_torch():
        return {peer: through_python(peer, inputs)}


def _is_installed(peer: str) -> bool:
    if peer != "LaBSE":
        return find_spec(peer) is not None
    if not (find_spec("torch") and find_spec("transformers")):
        return False
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(LABSE, "model.safetensors"), str)
