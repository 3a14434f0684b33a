"""The shell of every HTML output: one file that loads nothing, and runs no script but its own."""

import base64
import hashlib
import html
import re
from collections.abc import Iterable, Iterator

FONTS = 'system-ui, "PingFang TC", "Microsoft JhengHei", "Noto Sans CJK TC", sans-serif'

_STYLE = f"""
:root {{ --text: #1f2328; --muted: #656d76; --line: #d0d7de; --accent: #0b62c4; }}
body {{ font: 16px/1.7 {FONTS}; color: var(--text); background: #fff;
  max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }}
h1 {{ font-size: 1.4rem; }}
h2 {{ font-size: 1.1rem; }}
table {{ border-collapse: collapse; }}
th, td {{ border-bottom: 1px solid var(--line); padding: .3rem .6rem; text-align: left;
  vertical-align: top; }}
"""
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Make text safe in HTML or XML content and attributes.

    Control characters, which XML cannot hold, become U+FFFD.
    """
    return text if text.isalnum() else html.escape(_NOT_IN_XML.sub("\ufffd", text))


def page(
    title: str,
    body: Iterable[str],
    style: str = "",
    lang: str = "zh",
    script: str = "",
    media: bool = False,
) -> Iterator[str]:
    """Yield a page piece by piece. `title` is text; `body` is markup, already escaped.

    `script` is the only code that a browser will run. It must hold no user's text, and gets its
    data from the markup. `media` lets the page play local or embedded recordings.
    """
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    if script:
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        policy += f"; script-src 'sha256-{digest}'"
    if media:
        policy += "; media-src 'self' file: data: blob:"
    yield (
        f'<!DOCTYPE html>\n<html lang="{escape(lang)}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n<body>\n"
    )
    yield from body
    if script:
        yield f"<script>{script}</script>\n"
    yield "</body>\n</html>\n"
