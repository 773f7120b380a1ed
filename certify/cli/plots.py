"""Plots, as PNG, SVG or PDF. They hold none of the user's names, and the same data gives the same file."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby, pairwise
from math import log10
from pathlib import Path
from typing import Any

from certify.cli.output import require_writable
from certify.learning.experiments import Measurement
from certify.support.errors import InputError
from certify.support.output import write_atomically

METADATA: dict[str, dict[str, Any]] = {  # without dates and versions
    ".png": {"Software": None},
    ".svg": {"Date": None, "Creator": None},
    ".pdf": {"CreationDate": None},
}
SERIES = {  # the legend's words, the line's style, and its colour unless that shows the list size
    "algorithm-1": ("Algorithm 1, ℓ = {}", "o-", None),
    "bound": ("bound d/(m+1), ℓ = {}", "--", None),
    "consistent-row": ("a random consistent row", "x:", "black"),
    "mean": ("measured: mean", "o-", "C0"),
    "quantile": ("measured: 1 − δ quantile", "s-", "C1"),
    "hoeffding-bound": ("Hoeffding's bound", "--", "C2"),
    "vc-bound": ("VC bound, from the DS dimension", "-.", "C3"),
}


def require_plot_file(path: str | None, *inputs: str) -> None:
    require_writable(path, *inputs)
    if path is not None and Path(path).suffix.lower() not in METADATA:
        raise InputError(f"the name of a plot must end in .png, .svg or .pdf, and {path} does not")


@contextmanager
def _axes(path: str, **labels: str) -> Iterator[Any]:
    import matplotlib.style
    from matplotlib.figure import Figure

    suffix, data = Path(path).suffix.lower(), io.BytesIO()
    with matplotlib.style.context(["default", {"svg.hashsalt": "sauercert"}]):
        figure = Figure(figsize=(7, 4.8), layout="constrained")
        axes = figure.add_subplot(**labels)
        axes.grid(alpha=0.25)
        axes.tick_params(labelsize="small")
        yield axes
        figure.legend(loc="outside lower center", ncols=3, fontsize="small", frameon=False)
        figure.savefig(data, format=suffix[1:], dpi=120, metadata=METADATA[suffix])
    write_atomically(path, data.getvalue())


def plot_measurements(
    path: str, results: Sequence[Measurement], title: str, quantity: str, *, log_scale: bool
) -> None:
    """Lines against the sample size, with the confidence intervals shaded."""
    list_sizes = sorted({result.list_size for result in results})
    with _axes(path, title=title, xlabel="examples m", ylabel=quantity) as axes:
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


def plot_bounds(
    path: str, xs: Sequence[int], bounds: Mapping[str, Sequence[int]], title: str, name: str
) -> None:
    """The logarithms are taken here, since the bounds themselves may be past the range of a float."""
    with _axes(path, title=title, xlabel=name, ylabel="most rows") as axes:
        for (label, values), style in zip(bounds.items(), ("o-", "s--"), strict=True):
            axes.plot(xs, list(map(log10, values)), style, markersize=4 * (len(xs) < 60), label=label)
        axes.locator_params(integer=True)
        axes.yaxis.set_major_formatter("$10^{{{x:g}}}$")
