"""Run the models on one thread, a request at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request
from starlette.responses import Response

_CLIENT_LEFT = 499


class Worker:
    """Leaving `nlp.memory_zone()` frees words that another thread could still be reading.

    With one thread no zones overlap, and the page is still served while a long text is parsed.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "zh-pipeline")
        self._turn = asyncio.Lock()

    async def answer(self, request: Request, work: Callable[[], Response]) -> Response:
        """Do `work` in its turn, unless the client has given up by then."""
        async with self._turn:
            if await request.is_disconnected():
                return Response(status_code=_CLIENT_LEFT)
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
