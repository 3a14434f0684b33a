"""Let a trained pipeline be the start of one in another annotation scheme."""

import json
import shutil
from pathlib import Path

import safetensors.numpy

from zh_pipeline.syntax.labels import collect_labels

_LABEL_LAYERS = ("tags.", "entities.", "relations.")


def forget_labels(output: Path, pipeline: Path) -> None:
    """Copy a pipeline's weights for `start_from`, less its tags, entities and relations."""
    for name in ("zh_segmenter", "zh_parser"):
        (output / name).mkdir(parents=True, exist_ok=True)
        for path in (pipeline / name).iterdir():
            if path.suffix != ".onnx":
                shutil.copyfile(path, output / name / path.name)
    for path in (output / "zh_parser").glob("*.safetensors"):
        weights = safetensors.numpy.load(path.read_bytes()).items()
        kept = {key: rows[:0] if key.startswith(_LABEL_LAYERS) else rows for key, rows in weights}
        path.write_bytes(safetensors.numpy.save(kept))
    cfg = output / "zh_parser" / "cfg"
    cfg.write_text(json.dumps(json.loads(cfg.read_bytes()) | {"labels": collect_labels([])}))
