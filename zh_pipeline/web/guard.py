"""Keep other sites out. Any page that the user visits can make a browser call a local port."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zh_pipeline.web import limits

LOCAL_HOSTS = ("127.0.0.1", "localhost", "[::1]")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuse work from another site, or beyond our room, before its body is read."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._at_work = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send_with_headers)
        elif refusal := self._refusal(Headers(scope=scope)):
            await refusal(scope, receive, send_with_headers)
        else:
            self._at_work += 1
            try:
                await self._app(scope, receive, send_with_headers)
            finally:
                self._at_work -= 1

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        own = f"http://{headers.get('host')}"
        site = headers.get("sec-fetch-site", "same-origin")
        if headers.get("origin", own) != own or site != "same-origin":
            return JSONResponse({"detail": "requests from other sites are refused"}, 403)
        if self._at_work >= limits.REQUESTS_AT_ONCE:
            detail = f"{limits.REQUESTS_AT_ONCE} requests are waiting; try again shortly"
            return JSONResponse({"detail": detail}, 429, {"Retry-After": "1"})
        return None
