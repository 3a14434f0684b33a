"""Fetch the Sinica sample. It is not among the assets, so that nobody gets it unasked."""

import io
import os
import zipfile
from pathlib import Path
from urllib.request import urlopen

from zh_pipeline.errors import InputError
from zh_pipeline.formats.output import open_binary_output

_URL = (
    "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/sinica_treebank.zip"
)
_MEMBER = "sinica_treebank/parsed"


def fetch_sinica(output: Path, url: str = _URL) -> None:
    """Copy the sample from ZH_PIPELINE_CORPORA or download it, unless `output` is there already."""
    if output.exists():
        return
    if not output.match(_MEMBER):  # the user's own trees, which the sample must not stand in for
        raise InputError(f"{output}: no such file")
    corpora = os.environ.get("ZH_PIPELINE_CORPORA")
    trees = Path(corpora, "treebanks", _MEMBER).read_bytes() if corpora else _download(url)
    output.parent.mkdir(parents=True, exist_ok=True)
    with open_binary_output(output) as file:
        file.write(trees)


def _download(url: str) -> bytes:
    try:
        with urlopen(url, timeout=60) as response:
            return zipfile.ZipFile(io.BytesIO(response.read())).read(_MEMBER)
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise InputError(f"{url}: cannot fetch {_MEMBER}: {error}") from error
