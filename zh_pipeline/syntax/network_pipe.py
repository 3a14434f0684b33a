"""What the segmenter and the parser share: batching, updating, saving and loading."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer, set_dropout_rate

from zh_pipeline import BUNDLED_PIPELINE
from zh_pipeline.errors import InputError
from zh_pipeline.runtime.network import shims_of
from zh_pipeline.syntax.batching import doc_batches

FORMAT_VERSION = 1


class NetworkPipe(TrainablePipe):
    """A component whose state is a `cfg` and a file for each network."""

    factory_name: str

    @property
    def is_trainable(self) -> bool:
        return all(shim.trainable for shim in shims_of(self.model).values())

    def annotate(self, docs: list[Doc]) -> list[Doc]:
        """Process one batch."""
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        return self.annotate([doc])[0]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for docs in doc_batches(stream, batch_size):
            try:
                annotated = self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from annotated

    def learn(self, docs: list[Doc]) -> float:
        """Gather the gradients of one batch of references, and give its loss."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        docs = [example.reference for example in examples]
        if self.is_trainable and docs:
            set_dropout_rate(self.model, drop)
            losses[self.name] += self.learn(docs)
            if sgd:
                self.finish_update(sgd)
        return losses

    def with_bundled_weights(self) -> Self:
        """Bring the bundled weights, unless this component is one to be trained."""
        return self if self.is_trainable else self.from_disk(BUNDLED_PIPELINE / self.factory_name)

    def read_start(self, pipeline: str | Path) -> dict[str, bytes]:
        """Read this component's files from a pipeline to train on from: a folder, or "bundled"."""
        root = BUNDLED_PIPELINE if pipeline == "bundled" else Path(pipeline)
        return self._read(root / self.factory_name)

    def to_files(self) -> dict[str, bytes]:
        """Give the component's state, by file name."""
        cfg = json.dumps(self.cfg | {"format": FORMAT_VERSION}, ensure_ascii=False, indent=1)
        shims = shims_of(self.model).items()
        return {"cfg": cfg.encode()} | {name + s.suffix: s.to_bytes() for name, s in shims}

    def from_files(self, files: Mapping[str, bytes]) -> Self:
        """Restore what `to_files` gave."""
        cfg = json.loads(files["cfg"])
        if cfg["format"] > FORMAT_VERSION:
            raise InputError(f"{self.name} was saved by a newer zh-pipeline: upgrade to open it")
        self.cfg = cfg
        self.allocate()
        for name, shim in shims_of(self.model).items():
            if name + shim.suffix not in files:
                raise InputError(f"the saved {self.name} has no {name}{shim.suffix}")
            shim.from_bytes(files[name + shim.suffix])
        return self

    def allocate(self, **sizes: int) -> None:
        """Make room for the weights that `cfg` calls for."""
        for shim in shims_of(self.model).values():
            shim.allocate(**sizes)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, data in self.to_files().items():
            Path(path, name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_files(self._read(Path(path)))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_files(srsly.msgpack_loads(bytes_data))

    def _read(self, folder: Path) -> dict[str, Any]:
        unused = ".onnx" if self.is_trainable else ".safetensors"
        return {p.name: p.read_bytes() for p in folder.iterdir() if p.suffix != unused}
