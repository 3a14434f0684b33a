"""Start `zh-pipeline serve` on a free port, and watch what it takes."""

import os
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
import psutil
from timing import CLI, ONE_THREAD, peak_megabytes


class Server:
    """A running server, with a client that is connected to it."""

    def __init__(self, process: subprocess.Popen, client: httpx2.Client) -> None:
        self.client = client
        self._process = psutil.Process(process.pid)

    def cpu_seconds(self) -> float:
        """Return its CPU time so far, which Linux counts in steps of 10 ms."""
        return sum(self._process.cpu_times()[:2])

    def megabytes(self) -> float:
        """Return its resident memory now."""
        return self._process.memory_info().rss / (1 << 20)

    def stop(self) -> float:
        """End it, and return its peak memory in megabytes."""
        self._process.send_signal(signal.SIGTERM)
        return peak_megabytes(os.wait4(self._process.pid, 0)[2].ru_maxrss)


@contextmanager
def serving() -> Iterator[Server]:
    """Run the server for the length of a block."""
    command, environment = [*CLI, "serve", "--port", "0"], os.environ | ONE_THREAD
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            line = process.stderr.readline()
            if not (address := re.search(r"http://\S+", line)):
                raise RuntimeError(f"the server did not start: {line}{process.stderr.read()}")
            with httpx2.Client(base_url=address[0], timeout=600, trust_env=False) as client:
                yield Server(process, client)
        finally:
            process.terminate()
            print(process.communicate()[1], end="")
