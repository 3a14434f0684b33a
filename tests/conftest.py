import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def corpora():
    """The evaluation corpora."""
    folder = Path(os.environ.get("ZH_PIPELINE_CORPORA") or ROOT.parent / "shared" / "corpora")
    if not folder.is_dir():
        skip_outside_ci("needs the corpora: set ZH_PIPELINE_CORPORA")
    return folder


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium."""
    from playwright.sync_api import sync_playwright

    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        skip_outside_ci("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def nlp():
    """The bundled pipeline. Tests must not change it."""
    import zh_pipeline

    return zh_pipeline.load()
