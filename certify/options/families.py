"""The built-in families by name, each with the flags that `certify make` and recipes give it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from certify import families
from certify.io.points import read_points
from certify.io.reading import read_class
from certify.model.classes import HypothesisClass
from certify.options.common import Option, list_size_option

n_option = click.option("-n", "--coordinates", "n", type=int, required=True, help="The number of points, n.")
k_option = click.option("-k", "--alphabet-size", "k", type=int, default=2, help="Labels, k. Default: 2.")
d_option = click.option("-d", "--dimension", "d", type=int, required=True, help="The dimension d.")
q_option = click.option("-q", "--order", "q", type=int, default=2, help="The field's order q. Default: 2.")
labels_option = click.option("--labels", type=int, default=2, metavar="K", help="Default: 2.")
seed_option = click.option("--seed", type=int, default=0, help="Default: 0.")
power_option = click.option("--power", type=int, default=1, metavar="P", help="Take the product of P copies.")
shuffle_option = click.option(
    "--shuffle-labels", type=int, metavar="SEED", help="Permute each column's labels."
)


@dataclass(frozen=True)
class Family:
    summary: str
    rule: Callable[..., HypothesisClass]
    options: list[Option]

    def build(self, power: int, shuffle_labels: int | None, **values: Any) -> HypothesisClass:
        """The class, from the values of `options`."""
        H = families.power(self.rule(**values), power)
        return H if shuffle_labels is None else families.shuffle_labels(H, shuffle_labels)


def _family(summary: str, rule: Callable[..., HypothesisClass], *options: Option) -> Family:
    return Family(summary, rule, [*options, power_option, shuffle_option])


def _product(files: tuple[str, ...], header: bool | None) -> HypothesisClass:
    return families.product(*(read_class(file, header=header).hypotheses.table() for file in files))


def _on_points(summary: str, rule: Callable[..., HypothesisClass], *options: Option) -> Family:
    def build(points: str, header: bool | None, drop: tuple[str, ...], **values: Any) -> HypothesisClass:
        return rule(read_points(points, header=header, drop=drop), **values)

    return _family(
        summary,
        build,
        click.option(
            "--points", metavar="FILE", required=True, help="One point a row. A repeat counts once."
        ),
        *options,
        click.option("--header/--no-header", default=None, help="Whether the first line holds names."),
        click.option(
            "--drop", metavar="COLUMN", multiple=True, help="Leave out a column that is no feature."
        ),
    )


FAMILIES = {
    "stumps": _on_points(
        "Every labelling of some points by decision stumps.", families.stumps, labels_option
    ),
    "trees": _on_points(
        "Every labelling of some points by decision trees.",
        families.trees,
        labels_option,
        click.option("--depth", type=int, default=2, metavar="D", help="Default: 2."),
    ),
    "boxes": _on_points("Every subset of some points that an axis-parallel box holds.", families.boxes),
    "linear": _on_points(
        "Every labelling of some points by linear predictors.", families.linear, labels_option
    ),
    "extremal": _family(
        "Example 1, which meets the bound: at most d labels are ℓ or more.",
        families.extremal,
        *(n_option, k_option, list_size_option, d_option),
    ),
    "hexagon": _family("The paper's pseudo-cube that is no cube.", families.hexagon),
    "cycle": _family("The 2k edges of a cycle, on two points.", families.cycle, k_option),
    "cube": _family("Every word of [k]^n.", families.cube, n_option, k_option),
    "product": _family(
        "The product of the classes in FILES.",
        _product,
        click.argument("files", nargs=-1, required=True),
        click.option(
            "--header/--no-header", default=None, help="Whether each file's first line holds names."
        ),
    ),
    "warmuth": _family("Warmuth's class, whose proof needs sums of terms.", families.warmuth),
    "torus": _family("54 triangles: Natarajan dimension 1, DS dimension 3.", families.torus),
    "seven-labels": _family("42 rows: Natarajan dimension 1, DS dimension 3.", families.seven_labels),
    "no-repeats": _family(
        "The words of length k-ℓ with no repeated label.", families.no_repeats, k_option, list_size_option
    ),
    "thresholds": _family("Thresholds on n points of a line.", families.thresholds, n_option),
    "intervals": _family("Intervals on n points of a line.", families.intervals, n_option),
    "tic-tac-toe": _family("The 958 endgames, and whether x has won.", families.tic_tac_toe),
    "hamming": _family(
        "A Hamming code over GF(q).",
        families.hamming,
        click.option("-r", "--checks", type=int, default=3, help="The number of check symbols. Default: 3."),
        q_option,
    ),
    "golay": _family("The Golay code over GF(2) or GF(3).", families.golay, q_option),
    "reed-solomon": _family(
        "The polynomials of degree below d over GF(q).",
        families.reed_solomon,
        q_option,
        d_option,
        click.option("-n", "--coordinates", "n", type=int, help="The number of points. Default: q."),
    ),
    "fano": _family("The 21 incidences of the Fano plane (Example 2).", families.projective_plane),
    "plane": _family(
        "The incidences of the projective plane over GF(q).", families.projective_plane, q_option
    ),
    "random": _family(
        "Distinct words of [k]^n, drawn uniformly.",
        families.random_class,
        click.option("-m", "--rows", type=int, required=True, help="The number of rows."),
        *(n_option, k_option, seed_option),
    ),
    "maximal": _family(
        "A random class that no row can join without raising d.",
        families.random_maximal,
        *(n_option, k_option, list_size_option, d_option, seed_option),
    ),
}
