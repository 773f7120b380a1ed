"""Plots, as PNG, SVG or PDF. They hold none of the user's names, and the same data gives the same file."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from math import log10
from pathlib import Path
from typing import Any, NamedTuple

from certify.learning.experiments import Measurement
from certify.support.errors import InputError
from certify.support.extras import require_extra
from certify.support.output import StrPath, mark, sealed, write_output

KIND = "plot"
METADATA: dict[str, dict[str, Any]] = {  # our mark, and no dates
    ".png": {"Software": mark(KIND)},
    ".svg": {"Date": None, "Creator": mark(KIND)},
    ".pdf": {"CreationDate": None, "Creator": mark(KIND)},
}
STYLE: list[Any] = ["default", {"svg.hashsalt": "sauercert"}]


class Line(NamedTuple):
    legend: str
    style: str
    colour: str | None  # None where there is one line for each list size, which the colour then shows


SERIES = {
    "algorithm-1": Line("Algorithm 1, ℓ = {}", "o-", None),
    "bound": Line("bound d/(m+1), ℓ = {}", "--", None),
    "consistent-row": Line("a random consistent row", "x:", "black"),
    "agnostic": Line("agnostic, ℓ = {}", "o-", None),
    "erm": Line("ERM", "x:", "black"),
    "erm-bound": Line("top of ERM's error bar", "--", "black"),
    "best-row": Line("the best row", "-", "grey"),
    "mean": Line("measured: mean", "o-", "C0"),
    "quantile": Line("measured: 1 − δ quantile", "s-", "C1"),
    "hoeffding-bound": Line("Hoeffding's bound", "--", "C2"),
    "vc-bound": Line("VC bound, from the graph dimension", "-.", "C3"),
}


def plot_format(path: StrPath) -> str:
    if (suffix := Path(path).suffix.lower()) not in METADATA:
        raise InputError(f"the name of a plot must end in .png, .svg or .pdf, and {path} does not")
    require_extra("plots", "a plot")
    return suffix


def picture(figure: Any, suffix: str) -> bytes:
    import matplotlib.style

    data = io.BytesIO()
    with matplotlib.style.context(STYLE):
        figure.savefig(data, format=suffix[1:], dpi=120, metadata=METADATA[suffix])
    return sealed(data.getvalue())


def save_plot(path: StrPath, figure: Any, *, force: bool) -> None:
    write_output(path, picture(figure, plot_format(path)), force=force)


@contextmanager
def _axes(**labels: str) -> Iterator[Any]:
    require_extra("plots", "a plot")
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(STYLE):
        figure = Figure(figsize=(7, 4.8), layout="constrained")
        axes = figure.add_subplot(**labels)
        axes.grid(alpha=0.25)
        axes.tick_params(labelsize="small")
        yield axes
        figure.legend(loc="outside lower center", ncols=3, fontsize="small", frameon=False)


def measurements_figure(results: Sequence[Measurement], title: str, quantity: str, *, log_scale: bool) -> Any:
    """Lines against the sample size, with the confidence intervals shaded."""
    list_sizes = sorted({result.list_size for result in results if not SERIES[result.series].colour})
    with _axes(title=title, xlabel="examples m", ylabel=quantity) as axes:
        for (series, ell), points in groupby(results, key=lambda result: result[:2]):
            _, _, sizes, values, lows, highs = zip(*points, strict=True)
            words, style, colour = SERIES[series]
            colour = colour or f"C{list_sizes.index(ell)}"
            style = style if len(sizes) > 1 else "_" if lows[0] is None else style[0]  # one point is no line
            axes.plot(sizes, values, style, color=colour, markersize=4, label=words.format(ell))
            if lows[0] is not None:
                axes.fill_between(sizes, lows, highs, color=colour, alpha=0.15)
        steps = [b - a for a, b in pairwise(sizes)] or [1]
        if max(steps) > 4 * min(steps):
            axes.set_xscale(**({"value": "log"} if min(sizes) else {"value": "symlog", "linthresh": 1}))
            axes.xaxis.set_major_formatter("{x:,.0f}")
            if len(sizes) <= 11 and all(b >= 2 * a for a, b in pairwise(sizes)):
                axes.set_xticks(sizes)
                axes.set_xticks([], minor=True)
        else:
            axes.locator_params(axis="x", integer=True)
        if log_scale and min(result.value for result in results) > 1e-9:
            axes.set_yscale("log", nonpositive="mask")
        else:
            axes.set_ylim(bottom=0)
    return axes.figure


def bounds_figure(xs: Sequence[int], bounds: Mapping[str, Sequence[int]], title: str, name: str) -> Any:
    """The logarithms are taken here, since the bounds themselves may be past the range of a float."""
    with _axes(title=title, xlabel=name, ylabel="most rows") as axes:
        for (label, values), style in zip(bounds.items(), ("o-", "s--"), strict=True):
            axes.plot(xs, list(map(log10, values)), style, markersize=4 * (len(xs) < 60), label=label)
        axes.locator_params(integer=True)
        axes.yaxis.set_major_formatter("$10^{{{x:g}}}$")
    return axes.figure
