"""The shell of every HTML output: one file that loads nothing and runs no script."""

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


def page(title: str, body: Iterable[str], style: str = "", lang: str = "zh") -> Iterator[str]:
    """Yield a page piece by piece. `title` is text; `body` is markup, already escaped."""
    yield (
        f'<!DOCTYPE html>\n<html lang="{escape(lang)}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n<body>\n"
    )
    yield from body
    yield "</body>\n</html>\n"
