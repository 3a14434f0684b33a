"""Import the libraries that only an extra installs."""

import importlib
from types import ModuleType

from zh_pipeline.errors import InputError


class MissingExtraError(InputError, ImportError):
    """An optional library is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, or say in one line which extra installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name or module}: pip install 'zh-pipeline[{extra}]'"
        ) from error
