"""What a task is, and what it is given to do one request."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from zh_pipeline.formats.documents.reading import Reading
from zh_pipeline.formats.files import Upload
from zh_pipeline.web.models import Models


class Options(BaseModel):
    """The query of a request. A misspelt option is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)
    format: Any


_Options = TypeVar("_Options", bound=Options)


@dataclass(frozen=True)
class Job(Generic[_Options]):
    """One request. A JSON body comes as a JSONL file of one row."""

    models: Models
    options: _Options
    reading: Reading
    file: Upload
    other: Upload | None = None
    other_encoding: str | None = None

    @property
    def format(self) -> str:
        """The name of the writer to use."""
        return "jsonl" if self.options.format == "json" else self.options.format

    def warn(self, message: str) -> None:
        """Tell the client something, and go on."""
        self.reading.warn(message)


@dataclass(frozen=True)
class Task:
    """A command as two endpoints. The docstring of `run` describes them."""

    name: str
    run: Callable[[Job[Any]], Iterable[str | bytes]]
    options: type[Options]
    row_in: type[BaseModel]
    row_out: type[BaseModel]
    takes_two_files: bool = False
    has_row_for_row: bool = True
