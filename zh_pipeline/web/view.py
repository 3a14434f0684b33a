"""The `view` format: as much of a result as the page shows, ready to be drawn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from zh_pipeline.formats.jsonl import dump_row
from zh_pipeline.text.script import is_traditional

_MOST_DOCUMENTS = 100

_Item = TypeVar("_Item")


class View:
    """Collects documents until their items (trees, sentences, beads or pairs) fill the `room`."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._documents: list[dict[str, Any]] = []
        self._shortened = False

    def documents(self, results: Iterable[_Item]) -> Iterator[_Item]:
        """Yield the results that there is room for, and leave the others uncomputed."""
        for result in results:
            if self._room <= 0 or len(self._documents) == _MOST_DOCUMENTS:
                self._shortened = True
                return
            yield result

    def take(
        self, items: Iterable[_Item], size: Callable[[_Item], int] = lambda _: 1
    ) -> list[_Item]:
        """Return the items of a document that there is room for."""
        taken = []
        for item in items:
            self._room -= size(item)
            if self._room < 0:
                self._shortened = True
                break
            taken.append(item)
        return taken

    def add(self, document_id: Any, chinese: str, items: list[Any], **fields: Any) -> None:
        """Add a document. Its Chinese text decides which glyphs a browser uses."""
        lang = "zh-Hant" if is_traditional(chinese + "國") else "zh-Hans"
        self._documents.append({"id": str(document_id), "lang": lang, "items": items, **fields})

    def dump(self) -> list[str]:
        """Return the JSON."""
        return [dump_row({"documents": self._documents, "shortened": self._shortened})]


def relative(span: Sequence[int], outer: Sequence[int]) -> list[int]:
    """Count a span's offsets from the start of the span that holds it."""
    return [offset - outer[0] for offset in span]
