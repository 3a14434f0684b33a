"""Find the learned parts that rankers need: trained here, in a user's folder, or bundled."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from zh_pipeline.errors import InputError
from zh_pipeline.salience.archive import Arrays, dump_arrays, parse_arrays

BUNDLED = Path(__file__).parents[1] / "models" / "salience"
SUFFIX = ".npz"

Part = TypeVar("Part")


class Store:
    """Named parts, each read on first use. What the store lacks comes from the bundled ones."""

    def __init__(self, folder: Path | None = None, parts: dict[str, bytes] | None = None) -> None:
        self.folder = folder
        self._parts = parts or {}
        self._built: dict[str, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Store, (None, self.own_parts())

    @property
    def is_bundled(self) -> bool:
        """Whether every part comes with the package."""
        return self.folder is None and not self._parts

    def get(self, name: str, build: Callable[[Arrays], Part]) -> Part:
        """Give the part `name`, which `build` makes from its arrays."""
        if name not in self._built:
            if name in self._parts:
                self._built[name] = build(parse_arrays(self._parts[name], name))
            elif path := self._files().get(name):
                self._built[name] = build(parse_arrays(path.read_bytes(), path))
            else:
                self._built[name] = _bundled(name, build)
        return self._built[name]

    def put(self, name: str, arrays: Arrays) -> None:
        """Keep a part that has just been trained."""
        self._parts[name] = dump_arrays(arrays)
        self._built.pop(name, None)

    def own_parts(self) -> dict[str, bytes]:
        """Serialize every part that is not bundled."""
        return {name: path.read_bytes() for name, path in self._files().items()} | self._parts

    def _files(self) -> dict[str, Path]:
        files = part_files(self.folder) if self.folder else {}
        if self.folder and not files:
            raise InputError(f"{self.folder}: not a folder that the background workflow built")
        return files


def part_files(folder: Path) -> dict[str, Path]:
    """List the parts saved in a folder."""
    return {path.stem: path for path in sorted(folder.glob(f"*{SUFFIX}"))}


@cache
def _bundled(name: str, build: Callable[[Arrays], Any]) -> Any:
    path = BUNDLED / f"{name}{SUFFIX}"
    if not path.exists():
        raise InputError(
            f"this method needs {path.name}, which is not bundled: build it with "
            "`spacy project run salience-background` and give that folder as --background"
        )
    return build(parse_arrays(path.read_bytes(), path))
