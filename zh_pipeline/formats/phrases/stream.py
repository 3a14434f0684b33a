"""Run the miner over pairs of documents as they are read."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.formats.bitext.documents import DocumentPair
from zh_pipeline.formats.bitext.stream import placed
from zh_pipeline.phrases.miner import Miner, Task
from zh_pipeline.phrases.results import Mined
from zh_pipeline.phrases.texts import UNRELATED


def mine_pairs(
    miner: Miner,
    pairs: Iterable[DocumentPair],
    warn: Callable[[str], None],
    is_only_pair: bool = False,
) -> Iterator[tuple[Any, Mined]]:
    """Yield each pair's id and result.

    One unusable pair among many gets a warning; when it is the only one, that is an error.
    """
    waiting: deque[DocumentPair] = deque()

    def tasks() -> Iterator[Task]:
        for pair in pairs:
            waiting.append(pair)
            with placed(pair):
                task = Task(pair.zh, pair.other, pair.language, pair.is_aligned).cut()
            yield task

    for mined in miner.mine_all(tasks()):
        pair = waiting.popleft()
        if mined.warning:
            if is_only_pair and not mined.matches and mined.warning != UNRELATED:
                raise InputError(f"{pair.place}: {mined.warning}")
            warn(f"{pair.place}: {mined.warning}")
        yield pair.id, mined
