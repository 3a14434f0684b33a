"""Summaries as a page: the summary, then the text with each sentence shaded by its salience."""

from collections.abc import Iterable, Iterator

from zh_pipeline.formats.page import escape, page
from zh_pipeline.formats.summaries.results import Result
from zh_pipeline.salience.passages import unwrapped

_STYLE = """
body { max-width: 48rem; }
section + section { border-top: 1px solid var(--line); margin-top: 2rem; }
h3 { font-size: 1rem; color: var(--muted); }
.summary a { color: inherit; text-decoration: none; }
.summary a:hover, .chosen { text-decoration: underline var(--accent) 2px;
  text-underline-offset: .3em; }
.keyword { border: 1px solid var(--line); border-radius: 1em; padding: 0 .6em;
  display: inline-block; }
.text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2; }
.text span { background: rgb(255 190 40 / calc(var(--shade) * .75)); print-color-adjust: exact; }
:target { outline: 2px solid var(--accent); }
"""


def write_html(results: Iterable[Result], titled: bool) -> Iterator[str]:
    """Yield one page for all the results."""
    body = (part for n, result in enumerate(results) for part in _section(result, f"d{n}"))
    return page("Summary", body, _STYLE)


def _section(result: Result, anchor: str) -> Iterator[str]:
    yield f'<section>\n<h2>{escape(result.title)}</h2>\n<ul class="summary">\n'
    for number, line in zip(result.summary.chosen, result.lines(), strict=True):
        yield f'<li><a href="#{anchor}s{number}">{escape(line)}</a></li>\n'
    yield "</ul>\n"
    if result.keywords:
        chips = (f'<span class="keyword">{escape(keyword)}</span>' for keyword in result.keywords)
        yield f"<p>{' '.join(chips)}</p>\n"
    ranks, chosen = result.ranks(), set(result.summary.chosen)
    for number, (source, index) in enumerate(result.sentences()):
        if index == 0:
            name = escape(str(source.id)) if len(result.sources) > 1 else "Full text"
            yield f'<h3>{name}</h3>\n<div class="text">'
        sentence, salience = source.sentences[index], result.summary.salience[number]
        marked = ' class="chosen"' * (number in chosen)
        yield (
            f'<span id="{anchor}s{number}"{marked} style="--shade:{salience**0.5:.2f}" '
            f'title="rank {ranks[number]}, salience {salience:.2f}">'
            f"{escape(unwrapped(sentence))}</span>{escape(sentence[len(sentence.rstrip()) :])}"
        )
        if index == len(source.sentences) - 1:
            yield "</div>\n"
    yield "</section>\n"
