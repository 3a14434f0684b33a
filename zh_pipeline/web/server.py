"""Listen on loopback. There is no login, so there is no way to listen anywhere else."""

import socket

import uvicorn
from starlette.types import ASGIApp

from zh_pipeline.errors import InputError

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Take the port, or any free one for 0."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise InputError(f"cannot listen on port {port}: {reason}; try another --port") from error
    # asyncio sets this only on sockets that name their protocol. Without it, answers wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def server_for(app: ASGIApp) -> uvicorn.Server:
    """Make a server that logs no request, since an address can hold a user's query."""
    return uvicorn.Server(
        uvicorn.Config(app, log_level="error", access_log=False, proxy_headers=False, ws="none")
    )
