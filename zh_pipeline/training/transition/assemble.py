"""Join an exported segmenter and tagger with a trained transition parser, exported to int8."""

from itertools import islice
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import DocBin

import zh_pipeline
from zh_pipeline.runtime.network import shims_of
from zh_pipeline.syntax.transition.search_settings import FACTORY, TUNED_GUIDANCE
from zh_pipeline.training.syntax.export import record_inputs, save_pipeline
from zh_pipeline.training.syntax.quantize import quantize
from zh_pipeline.training.syntax.tracing import name_inputs, trace
from zh_pipeline.training.transition import sinica

_CALIBRATION_SENTENCES = 300


def assemble(
    trained: Path,
    calibration: Path,
    output: Path,
    tagger: Path | None,
    standby: bool,
    is_sinica: bool,
) -> None:
    """Write a raw-text pipeline that runs without torch. With no `tagger`, use the bundled one.

    On `standby` the graph parser's tree stands, until a beam or n-best trees are asked for.
    """
    nlp = zh_pipeline.load(tagger)
    parser: Any = nlp.add_pipe(FACTORY, source=spacy.load(trained), after="zh_parser")
    shims: dict[str, Any] = shims_of(parser.model)
    modules = {name: shim.module for name, shim in shims.items()}
    docs = list(islice(DocBin().from_disk(calibration).get_docs(nlp.vocab), _CALIBRATION_SENTENCES))

    files = parser.to_files()
    samples = record_inputs(nlp, modules, docs)
    for name, module in modules.items():
        graph = quantize(trace(module, samples[name][0]), map(name_inputs, samples[name]))
        files[f"{name}.onnx"] = graph.SerializeToString()
    nlp.remove_pipe(FACTORY)
    model = {"@architectures": "zh_pipeline.OnnxTransition.v1"}
    settings = {"model": model, "guidance": TUNED_GUIDANCE}
    exported: Any = nlp.add_pipe(FACTORY, after="zh_parser", config=settings)
    exported.from_files(files)
    if standby:
        nlp.disable_pipe(FACTORY)

    extra_files = {}
    if is_sinica:
        nlp.meta.update(license=sinica.LICENCE, description=sinica.NOTICE, sources=[sinica.SOURCE])
        extra_files[Path("LICENSE")] = f"{sinica.NOTICE}\n{sinica.LICENCE_URL}\n".encode()
    save_pipeline(nlp, output, extra_files)
