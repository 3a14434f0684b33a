"""How long a summary is."""

from collections.abc import Sequence
from dataclasses import dataclass

from zh_pipeline.errors import InputError
from zh_pipeline.salience.rouge import letters

DEFAULT_RATIO = 0.1
_CHOICES = "give one of ratio (above 0, at most 1), chars (1 or more) or sentences (1 or more)"


@dataclass(frozen=True)
class Budget:
    """A share of the letters and digits, a number of characters, or a number of sentences."""

    ratio: float | None = None
    chars: int | None = None
    sentences: int | None = None

    def __post_init__(self) -> None:
        given = {name: value for name, value in vars(self).items() if value is not None}
        if len(given) > 1 or not all(value > 0 for value in given.values()) or self.share > 1:
            stated = " and ".join(f"{name} {value}" for name, value in given.items())
            raise InputError(f"impossible budget ({stated}): {_CHOICES}")

    @property
    def share(self) -> float:
        """The ratio that holds when no count is given."""
        return self.ratio or DEFAULT_RATIO

    def letters_of(self, sentences: Sequence[str]) -> int:
        """Count the letters that the ratio allows."""
        return max(int(self.share * len(letters("".join(sentences)))), 1)

    def take(self, order: Sequence[int], sentences: Sequence[str]) -> list[int]:
        """Give the shortest start of `order` that fills the budget, or all of it."""
        if self.sentences:
            return list(order[: self.sentences])
        room = self.chars or self.letters_of(sentences)
        for count, index in enumerate(order, 1):
            room -= len(sentences[index].strip() if self.chars else letters(sentences[index]))
            if room <= 0:
                return list(order[:count])
        return list(order)
