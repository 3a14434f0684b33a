"""Run tasks in processes on this machine, and replace any that is killed.

Each worker has a pipe of its own. `ProcessPoolExecutor` shares one, and waits for ever if a
worker is killed half-way through writing to it.
"""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from zh_pipeline.errors import InputError
from zh_pipeline.runs.job import Outcome, Task

ATTEMPTS = 3

_TASKS_AHEAD = 2  # for each worker
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_starting = threading.Lock()  # or a fork could inherit the far end of another worker's pipe


def map_in_processes(
    function: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    workers: int,
    start_method: str = "spawn",
) -> Iterator[Outcome]:
    """Yield each task's outcome, in order. A worker starts when there is a task for it."""
    team = [_Worker(function, multiprocessing.get_context(start_method)) for _ in range(workers)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for member in team:
        idle.put(member)

    def perform(task: Task) -> Outcome:
        worker = idle.get()
        try:
            return worker.perform(task)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(workers)
    pending: deque[Future[Outcome]] = deque()
    try:
        for task in tasks:
            pending.append(threads.submit(perform, task))
            if len(pending) > _TASKS_AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for member in team:
            member.dismiss()
        threads.shutdown(cancel_futures=True)


class _Worker:
    def __init__(self, function: Callable[[Task], Outcome], context: Any) -> None:
        self._function, self._context = function, context
        self._process: Any = None
        self._pipe: Any = None
        self._is_dismissed = False

    def perform(self, task: Task) -> Outcome:
        for _ in range(ATTEMPTS):
            with _starting:
                if self._is_dismissed:
                    break
                if self._process is None or not self._process.is_alive():
                    self._start()
            try:
                self._pipe.send(task)
                reply = self._pipe.recv()
            except (EOFError, OSError):
                self._process.kill()
                self._process.join()
                continue
            if isinstance(reply, str):
                raise RuntimeError(f"a worker failed on {task.span}:\n{reply}")
            return reply
        raise InputError(
            f"{task.span}: a worker died {ATTEMPTS} times here; "
            "if memory is short, use fewer --workers"
        )

    def dismiss(self) -> None:
        with _starting:
            self._is_dismissed = True
        if self._process is not None:
            self._process.kill()
            self._process.join()

    def _start(self) -> None:
        for variable in _THREAD_VARIABLES:
            os.environ.setdefault(variable, "1")
        self._pipe, far_end = self._context.Pipe()
        arguments = self._function, far_end, gc.get_threshold()
        process = self._context.Process(target=_serve, args=arguments, daemon=True)
        process.start()
        far_end.close()
        self._process = process


def _serve(function: Callable[[Task], Outcome], pipe: Connection, gc_threshold: tuple) -> None:
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            task = pipe.recv()
            try:
                pipe.send(function(task))
            except Exception:
                pipe.send(traceback.format_exc())
    except (EOFError, OSError):
        return


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
