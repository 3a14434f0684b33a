"""Show the figures as Markdown tables and as a plot."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from suite.routes import Figures

Results = dict[str, dict[str, Figures]]
"""By feature, and then by route or peer."""

_COLOURS = {"Python": "#0b62c4", "CLI": "#1a9c7b", "HTTP": "#e08a00"}
_MARKERS = {"Python": "o", "CLI": "s", "HTTP": "^"}
_OFFSETS = {"Python": -0.2, "CLI": 0, "HTTP": 0.2}
_COLUMNS = {
    "first_seconds": ("First result, s", ".2f"),
    "small_milliseconds": ("Small input, ms", ".1f"),
    "rate": ("Large input, characters/s", ",.0f"),
    "megabytes": ("Peak MB", ",.0f"),
}


def table(header: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """Format a table whose first `labels` columns are text, and whose others are numbers."""
    rule = ["---"] * labels + ["--:"] * (len(header) - labels)
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def results_table(results: Results) -> str:
    """Give a row for each feature and route."""
    rows = []
    for feature, routes in results.items():
        for number, (route, figures) in enumerate(routes.items()):
            rounded = figures._replace(rate=float(f"{figures.rate:.3g}"))
            cells = [
                "" if value is None else format(value, spec)
                for value, (_, spec) in zip(rounded, _COLUMNS.values(), strict=True)
            ]
            rows.append(["" if number else feature, route, *cells])
    return table(["Feature", "Through", *(title for title, _ in _COLUMNS.values())], rows, 2)


def plot(results: Results, path: Path) -> None:
    """Draw a panel for each figure, with a row for each feature."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, NullFormatter

    figure = Figure((12, 1.2 + 0.42 * len(results)), layout="constrained")
    panels = figure.subplots(1, len(_COLUMNS), sharey=True, width_ratios=(2, 2, 3, 2))
    for panel, (field, (title, _)) in zip(panels, _COLUMNS.items(), strict=True):
        for row, routes in enumerate(results.values()):
            panel.axhspan(row - 0.5, row + 0.5, color="#f3f4f6" if row % 2 else "white", zorder=0)
            for route, figures in routes.items():
                if (value := getattr(figures, field)) is None:
                    continue
                style = {
                    "color": _COLOURS.get(route, "#57606a"),
                    "marker": _MARKERS.get(route, "x"),
                }
                label = route if route in _COLOURS else "peer"
                panel.scatter(value, row + _OFFSETS.get(route, 0), 26, label=label, **style)
                if label == "peer" and field == "rate":
                    panel.annotate(
                        route, (value, row), (0, 5), textcoords="offset points", size=7, ha="center"
                    )
        if field in ("rate", "small_milliseconds"):
            panel.set_xscale("log")
            panel.xaxis.set(major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())
            panel.margins(x=0.12)
        else:
            panel.set_xlim(left=0)
        panel.set_title(f"{title}\n({'more' if field == 'rate' else 'less'} is better)", size=10)
        panel.grid(axis="x", color="#dde1e6")
        panel.set_axisbelow(True)
        panel.spines[:].set_visible(False)
    panels[0].set(yticks=range(len(results)), yticklabels=results, ylim=(len(results) - 0.5, -0.5))
    handles, labels = panels[2].get_legend_handles_labels()
    legend = dict(zip(labels, handles, strict=True))
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=90)
