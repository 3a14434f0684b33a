"""The application: the page, the API, and how a bad request is answered."""

import re
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.trustedhost import TrustedHostMiddleware

from zh_pipeline import __version__
from zh_pipeline.errors import InputError
from zh_pipeline.web import limits
from zh_pipeline.web.guard import LOCAL_HOSTS, Guard
from zh_pipeline.web.models import Models
from zh_pipeline.web.routes import task_router
from zh_pipeline.web.tasks import align, glossary, links, parse, phrases, summarize
from zh_pipeline.web.worker import Worker

# Not `mimetypes`, which on Windows takes whatever the registry says of .js.
_STATIC_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_COMMAND_OPTION = re.compile(r"(?<= )--((?:other-)?encoding|input-format|column)\b")


def create_app(models: Models) -> FastAPI:
    """Build the application around loaded models."""
    app = FastAPI(
        title="zh-pipeline",
        version=__version__,
        description="A body is one row of the command's JSONL, and the query holds its options.",
        docs_url=None,  # these two pages load scripts from other sites
        redoc_url=None,
        max_body_size=limits.JSON_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={InputError: _bad_input, RequestValidationError: _bad_request},
    )
    app.add_middleware(Guard)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=LOCAL_HOSTS)
    worker = Worker()
    for module in parse, summarize, align, links, glossary, phrases:
        app.include_router(task_router(module.TASK, models, worker))
    _add_page(app)
    return app


def _add_page(app: FastAPI) -> None:
    """The files are read now, so that no request leads to the disk."""
    files = {
        path.name: (path.read_bytes(), _STATIC_TYPES[path.suffix])
        for path in Path(__file__).with_name("static").iterdir()
        if path.suffix in _STATIC_TYPES
    }

    @app.get("/static/{name}", include_in_schema=False)
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name][0], media_type=files[name][1])

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return await static("index.html")


async def _bad_input(_: Request, error: InputError) -> Response:
    message = _COMMAND_OPTION.sub(lambda option: option[1].replace("-", "_"), str(error))
    return _refusal(message)


async def _bad_request(_: Request, error: RequestValidationError) -> Response:
    """FastAPI's own answer repeats the input, however long, and fails on half a surrogate pair."""
    first = error.errors()[0]
    return _refusal(f"{' '.join(map(str, first['loc']))}: {first['msg']}")


def _refusal(message: str) -> Response:
    return JSONResponse({"detail": message[:1000].encode(errors="replace").decode()}, 422)
