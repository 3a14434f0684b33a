import threading

import httpx2
import pytest

from zh_pipeline.web.app import create_app
from zh_pipeline.web.models import Models
from zh_pipeline.web.server import HOST, listen, server_for


@pytest.fixture(scope="session")
def address(nlp):
    """Of a real server, on a free loopback port."""
    with listen(0) as listener:
        server = server_for(create_app(Models(nlp)))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://{HOST}:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def client(address):
    with httpx2.Client(base_url=address, timeout=300, trust_env=False) as client:
        yield client
