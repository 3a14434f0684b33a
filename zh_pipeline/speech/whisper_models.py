"""Find a Whisper model by its hub name or folder, and convert it for CTranslate2 if need be."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from zh_pipeline.errors import InputError
from zh_pipeline.runtime.extras import require

DEFAULT_MODEL = "openai/whisper-small"
_CONVERTED = "model.bin"
_WEIGHTS = (_CONVERTED, "model.safetensors", "model-*.safetensors")


def converted_model(name: str, notify: Callable[[str], None]) -> Path:
    """Give a folder that faster-whisper can load. `notify` hears of each slow step.

    A model is downloaded and converted once; after that nothing needs the network.
    """
    folder = Path(name) if os.path.isdir(name) else _downloaded(name, notify)
    if (folder / _CONVERTED).exists():
        return folder
    weights = _weights_in(folder) or sorted(folder.glob("pytorch_model*.bin"))
    if not weights:
        raise InputError(f"{name}: no Whisper model here (model.bin or model.safetensors)")
    stamps = [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime) for file in weights]
    cache = require("huggingface_hub", "speech").cached_assets_path("zh-pipeline", "whisper")
    target = cache / hashlib.sha256(ascii(stamps).encode()).hexdigest()[:16]
    if not target.exists():
        notify(f"converting {name}, once, into {target}")
        _convert(name, folder, target)
    return target


def _weights_in(folder: Path) -> list[Path]:
    return sorted(file for pattern in _WEIGHTS for file in folder.glob(pattern))


def _downloaded(name: str, notify: Callable[[str], None]) -> Path:
    hub = require("huggingface_hub", "speech")
    files = ["*.json", "*.txt", *_WEIGHTS]
    with suppress(OSError, ValueError):
        folder = Path(hub.snapshot_download(name, allow_patterns=files, local_files_only=True))
        if _weights_in(folder):
            return folder
    try:
        hub.utils.validate_repo_id(name)
        notify(f"downloading {name}")
        return Path(hub.snapshot_download(name, allow_patterns=files))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{name}: neither a folder nor a model that the Hugging Face Hub will give, such as "
            f"{DEFAULT_MODEL} ({_first_line(error)})"
        ) from error


def _convert(name: str, folder: Path, target: Path) -> None:
    transformers = require("transformers", "speech")
    require("torch", "speech")
    converter = require("ctranslate2.converters", "speech").TransformersConverter
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "model")
        try:
            config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=False)
            if config.model_type != "whisper":
                raise ValueError(f"it is a {config.model_type} model")
            converter(str(folder)).convert(str(draft), quantization="int8")
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        except Exception as error:  # each of three libraries has its own kinds
            raise InputError(f"{name}: not a usable Whisper model: {_first_line(error)}") from error
        # A fine-tuned model often comes without these two, and faster-whisper would guess them.
        tokenizer.backend_tokenizer.save(str(draft / "tokenizer.json"))
        (draft / "preprocessor_config.json").write_text(
            f'{{"feature_size": {config.num_mel_bins}}}'
        )
        try:
            draft.rename(target)
        except OSError:
            if not target.exists():  # or else another process has just done the same
                raise


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:160]
