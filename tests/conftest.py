import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def corpora():
    """The evaluation corpora. CI must have them; elsewhere their tests skip."""
    folder = Path(os.environ.get("ZH_PIPELINE_CORPORA") or ROOT.parent / "shared" / "corpora")
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs the corpora: set ZH_PIPELINE_CORPORA")
    return folder


@pytest.fixture(scope="session")
def nlp():
    """The bundled pipeline. Tests must not change it."""
    import zh_pipeline

    return zh_pipeline.load()
