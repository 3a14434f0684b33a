"""`zh-pipeline serve`."""

from typing import Annotated

import typer

from zh_pipeline.cli import options
from zh_pipeline.cli.messages import report
from zh_pipeline.cli.models import load_model
from zh_pipeline.runtime.extras import require

_OPTIONAL = ("zh_transition_parser", "zh_salience", "zh_aligner", "zh_phrase_aligner")


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8000,
    model: options.Model = None,
    n_best: Annotated[
        int | None,
        typer.Option(
            metavar="COUNT", min=1, help="Give this many trees; --model needs a transition parser."
        ),
    ] = None,
) -> None:
    """Serve a web page and a JSON API, to this computer only."""
    for module in "fastapi", "uvicorn", "python_multipart":
        require(module, "web")
    from zh_pipeline.web.server import HOST, listen, server_for

    with listen(port) as listener:  # a port that is taken fails before the models load
        from zh_pipeline.syntax.transition.search_settings import set_search
        from zh_pipeline.web.app import create_app
        from zh_pipeline.web.models import Models

        nlp = load_model(model, ["zh_segmenter", "zh_parser"], _OPTIONAL)
        set_search(nlp, n_best=n_best)
        app = create_app(Models(nlp))
        report(f"serving at http://{HOST}:{listener.getsockname()[1]} (Ctrl+C stops it)")
        server_for(app).run([listener])
