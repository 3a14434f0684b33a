"""Summaries as a page: the summary, then the text with each sentence shaded by its salience."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from zh_pipeline.formats.page import escape, page
from zh_pipeline.formats.summaries import player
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


def write_html(results: Iterable[Result], titled: bool, folder: Path = Path()) -> Iterator[str]:
    """Yield one page for all the results, which links any recordings from `folder`."""
    results = list(results)  # the page's head must say whether it has a player
    body = (part for n, result in enumerate(results) for part in _section(result, f"d{n}", folder))
    if any(source.transcript for result in results for source in result.sources):
        return page("Summary", body, _STYLE + player.STYLE, script=player.SCRIPT, media=True)
    return page("Summary", body, _STYLE)


def _section(result: Result, anchor: str, folder: Path) -> Iterator[str]:
    yield f"<section>\n<h2>{escape(result.title)}</h2>\n"
    players = {id(source): f"{anchor}p{n}" for n, source in enumerate(result.sources)}
    for source in result.sources:
        if source.transcript:
            yield player.player(source.transcript, players[id(source)], folder)
    for heading, lines in result.outline():
        yield f"<h3>{escape(heading)}</h3>\n" * bool(heading) + '<ul class="summary">\n'
        for line in lines:
            yield (
                f'<li><a href="#{anchor}s{line.number}"'
                f"{player.seeks(line.cue, players[id(line.source)])}>"
                f"{player.label(line.cue)}{escape(line.text)}</a></li>\n"
            )
        yield "</ul>\n"
    if result.keywords:
        chips = (f'<span class="keyword">{escape(keyword)}</span>' for keyword in result.keywords)
        yield f"<p>{' '.join(chips)}</p>\n"
    yield from _full_text(result, anchor, players)
    yield "</section>\n"


def _full_text(result: Result, anchor: str, players: dict[int, str]) -> Iterator[str]:
    ranks, chosen = result.ranks(), set(result.summary.chosen)
    for number, (source, index) in enumerate(result.sentences()):
        if index == 0:
            name = escape(str(source.id)) if len(result.sources) > 1 else "Full text"
            yield f'<h3>{name}</h3>\n<div class="text">'
        sentence, salience = source.sentences[index], result.summary.salience[number]
        cue, marked = source.cue(index), ' class="chosen"' * (number in chosen)
        after = "\n" if cue else escape(sentence[len(sentence.rstrip()) :])
        yield (
            f'{player.label(cue)}<span id="{anchor}s{number}"{marked} '
            f'style="--shade:{salience**0.5:.2f}"{player.seeks(cue, players[id(source)])} '
            f'title="rank {ranks[number]}, salience {salience:.2f}">'
            f"{escape(unwrapped(sentence))}</span>{after}"
        )
        if index == len(source.sentences) - 1:
            yield "</div>\n"
