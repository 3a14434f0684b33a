"""An optional multilingual encoder, such as LaBSE, for sentence and word vectors."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require

_BATCH_PIECES = 2048
_MAX_PIECES = 512


class Encoder:
    """A BERT-like model from a folder or the Hugging Face hub."""

    def __init__(self, name: str, precision: str | None = None) -> None:
        """Load a model. By default it runs in bfloat16 where the processor is built for that."""
        self._torch = torch = require("torch", "encoder")
        transformers = require("transformers", "encoder")
        transformers.utils.logging.disable_progress_bar()
        fast_bfloat16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self._model = transformers.AutoModel.from_pretrained(
                name,
                dtype=precision or ("bfloat16" if fast_bfloat16 else "float32"),
                use_safetensors=True,
            ).eval()
            pooling = transformers.utils.cached_file(
                name, "1_Pooling/config.json", _raise_exceptions_for_missing_entries=False
            )
        except (OSError, ValueError) as error:
            reason = str(error).strip().splitlines()[0]
            raise InputError(f"cannot load the encoder {name}: {reason}") from error
        settings = json.loads(Path(pooling).read_text("utf-8")) if pooling else {}
        self._pools_first_piece = settings.get("pooling_mode_cls_token", False)
        self._max_pieces = min(_MAX_PIECES, self._model.config.max_position_embeddings)

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        """Return one unit vector for each text."""
        vectors = np.zeros((len(texts), self._model.config.hidden_size), np.float32)
        if not texts:
            return vectors
        pieces = self._tokenizer(list(texts), truncation=True, max_length=self._max_pieces)
        for rows, mask, output in self._run(pieces["input_ids"]):
            if self._pools_first_piece:
                vectors[rows] = output.pooler_output.float().numpy()
            else:
                vectors[rows] = (output.last_hidden_state.float() * mask[..., None]).sum(1).numpy()
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def word_pieces(
        self, sentences: Sequence[Sequence[str]], depth: float = 0.5
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return, for each tokenised sentence, a vector for each piece and the token it is part of.

        `depth` is the share of the layers to run: the middle ones know words best.
        """
        pieces = self._tokenizer(
            [list(tokens) or [""] for tokens in sentences],
            is_split_into_words=True,
            truncation=True,
            max_length=self._max_pieces,
        )
        results: list[Any] = [None] * len(sentences)
        layers = self._model.encoder.layer
        self._model.encoder.layer = layers[: max(1, round(depth * len(layers)))]
        try:
            for rows, _, output in self._run(pieces["input_ids"]):
                for row, states in zip(rows, output.last_hidden_state.float().numpy(), strict=True):
                    owners = pieces.word_ids(row)
                    kept = [place for place, owner in enumerate(owners) if owner is not None]
                    results[row] = states[kept], np.array([owners[place] for place in kept], int)
        finally:
            self._model.encoder.layer = layers
        return results

    def _run(self, pieces: list[list[int]]) -> Iterator[tuple[list[int], Any, Any]]:
        """Run batches of similar length, longest first."""
        order = sorted(range(len(pieces)), key=lambda row: -len(pieces[row]))
        start = 0
        while start < len(order):
            rows = order[start : start + max(1, _BATCH_PIECES // len(pieces[order[start]]))]
            batch = self._tokenizer.pad(
                {"input_ids": [pieces[r] for r in rows]}, return_tensors="pt"
            )
            with self._torch.inference_mode():
                output = self._model(**batch)
            yield rows, batch["attention_mask"], output
            start += len(rows)


@lru_cache(maxsize=1)
def load_encoder(name: str) -> Encoder:
    """Load an encoder, or return the one that was loaded last."""
    return Encoder(name)
