"""Read and write JSON Lines: one object a line."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.formats.documents.kinds import named_kind
from zh_pipeline.formats.files import File, source_name
from zh_pipeline.formats.text import DAMAGE, damage_error, read_lines

Reject = Callable[[InputError, str, Any], None]
"""Is given a bad record's error, place and id. If it returns, reading goes on."""

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Row:
    """One input object, with getters that say where a field is wrong."""

    fields: dict[str, Any]
    id: Any
    """The row's `id` as written, or its index from 0 where it has none."""
    place: str
    """`file:line`, to open a message with."""

    @property
    def size(self) -> int:
        """The characters in its strings, listed ones too. An empty string counts as one."""
        values = (value if isinstance(value, list) else [value] for value in self.fields.values())
        return sum(len(item) or 1 for items in values for item in items if isinstance(item, str))

    def text(self, key: str) -> str:
        """Return a field that must be a string."""
        value = self._get(key)
        if not isinstance(value, str):
            raise InputError(f'{self.place}: "{key}" must be a string')
        return value

    def text_or_list(self, key: str) -> str | list[str]:
        """Return a field that must be a string or a list of strings."""
        value = self._get(key)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return value
        if not isinstance(value, str):
            raise InputError(f'{self.place}: "{key}" must be a string or a list of strings')
        return value

    def _get(self, key: str) -> Any:
        if key not in self.fields:
            found = ", ".join(list(self.fields)[:8])[:200] or "none"
            raise InputError(f'{self.place}: the row has no "{key}" (its fields: {found})')
        return self.fields[key]


def stop(error: InputError, place: str, record_id: Any) -> None:
    """Let the first bad record end the reading."""
    raise error


def is_jsonl(file: File) -> bool:
    """Say whether a file's name marks it as JSON Lines."""
    return named_kind(file) == "jsonl"


def read_rows(file: File, encoding: str | None = None, reject: Reject = stop) -> Iterator[Row]:
    """Yield the objects of a file one at a time, skipping blank lines."""
    name, lines = source_name(file), read_lines(file, encoding, marking=True)
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for index, (number, line) in enumerate(filled):
        place = f"{name}:{number}"
        try:
            fields = _parse(line.removeprefix("\ufeff"), place)
        except InputError as error:
            reject(error, place, None)
        else:
            yield Row(fields, fields.get("id", index), place)


def dump_row(row: Mapping[str, Any]) -> str:
    """Return `row` as one line, newline included, with Chinese left readable."""
    return on_one_line(json.dumps(row, ensure_ascii=False)) + "\n"


def on_one_line(dumped: str) -> str:
    """Escape what JSON allows bare, but `str.splitlines` and many editors end a line at."""
    for separator in "\x85\u2028\u2029":
        dumped = dumped.replace(separator, f"\\u{ord(separator):04x}")
    return dumped


def _parse(line: str, place: str) -> dict[str, Any]:
    if DAMAGE in line:
        raise damage_error(place)
    try:
        fields = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place}: not valid JSON at column {error.colno} ({error.msg}); "
            "each line must hold one whole object"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{place}: the JSON is too deep, or a number too long") from error
    if not isinstance(fields, dict):
        raise InputError(f"{place}: each line must hold one JSON object")
    if ("\\ud" in line or "\\uD" in line) and _HALF_CHARACTER.search(dump_row(fields)):
        raise InputError(f"{place}: a \\u escape is half of a surrogate pair")
    return fields
