"""Work that kills its own worker. Workers import this module by name."""

import os
import signal
import time
from pathlib import Path


def start(fatal_id=None, once=None, folder=None, seconds=0):
    """Die at the record `fatal_id`: always, or only until the file `once` exists."""

    def work(rows):
        for row in rows:
            time.sleep(seconds)
            if folder:
                Path(folder, os.environ.get("NODE_NAME", str(os.getpid()))).touch()
            if row.id == fatal_id and not (once and os.path.exists(once)):
                if once:
                    Path(once).touch()
                os.kill(os.getpid(), signal.SIGKILL)
            yield f"{row.id}\n"

    return work


def write(results):
    return results
