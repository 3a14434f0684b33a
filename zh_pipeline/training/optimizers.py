"""The optimizer and schedule that the networks' configs name."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from spacy.util import registry

from zh_pipeline.runtime.network import MuonSettings


@registry.optimizers("zh_pipeline.Muon.v1")
def muon(learn_rate: Any, L2: float, beta2: float, grad_clip: float) -> MuonSettings:
    """Step matrices with Muon, which needs fewer steps than Adam to train a small network."""
    return MuonSettings(learn_rate, L2=L2, beta2=beta2, grad_clip=grad_clip, use_averages=False)


@registry.schedules("zh_pipeline.warmup_linear.v1")
def warmup_linear(
    rate: float, warmup_steps: int, total_steps: int, steps_done: int
) -> Iterator[float]:
    """Warm up, then fall to zero. A resumed run warms up again, as Adam's moments are not kept."""
    for step in count():
        remaining = max(0.0, 1 - step / max(total_steps, 1)) * total_steps
        yield rate * min(1.0, (step + 1) / warmup_steps) * remaining / (total_steps + steps_done)
