"""`certify make`."""

import functools
from collections.abc import Callable
from typing import Any

import click

from certify import families
from certify.cli.output import list_size_option, require_writable
from certify.cli.source import Source
from certify.io.writing import class_csv, write_class
from certify.model.classes import HypothesisClass
from certify.support.text import counted, printable

Builder = Callable[..., HypothesisClass]

n_option = click.option("-n", "--coordinates", "n", type=int, required=True, help="The number of points, n.")
k_option = click.option("-k", "--alphabet-size", "k", type=int, default=2, help="Labels, k. Default: 2.")
d_option = click.option("-d", "--dimension", "d", type=int, required=True, help="The dimension d.")
q_option = click.option("-q", "--order", "q", type=int, default=2, help="The field's order q. Default: 2.")
seed_option = click.option("--seed", type=int, default=0, help="Default: 0.")


@click.group("make")
def command() -> None:
    """Write a built-in class, as CSV or, if FILE ends in .json, as JSON."""


def family(name: str, summary: str, build: Builder, *parameters: Callable[[Any], Any]) -> None:
    @click.option("--power", type=int, default=1, metavar="P", help="Take the product of P copies.")
    @click.option("--shuffle-labels", type=int, metavar="SEED", help="Permute each column's labels.")
    @click.option("-o", "--output", metavar="FILE", help="Default: standard output.")
    def make(power: int, shuffle_labels: int | None, output: str | None, **values: Any) -> None:
        require_writable(output, *values.get("files", ()))
        H = families.power(build(**values), power)
        if shuffle_labels is not None:
            H = families.shuffle_labels(H, shuffle_labels)
        _write(H, output)

    command.command(name, help=summary)(functools.reduce(lambda f, add: add(f), parameters[::-1], make))


def _write(H: HypothesisClass, output: str | None) -> None:
    if output is None:
        click.echo(class_csv(H), nl=False)
        return
    write_class(H, output)
    shape = f"{counted(len(H), 'row')}, {counted(H.coordinates, 'column')}, k = {H.alphabet_size}"
    click.echo(f"Wrote {printable(output)}: {shape}")


def _product(files: tuple[str, ...], header: bool | None) -> HypothesisClass:
    return families.product(*(Source(file, {"header": header}).read().hypotheses.table() for file in files))


family(
    "extremal",
    "Example 1, which meets the bound: at most d labels are ℓ or more.",
    families.extremal,
    *(n_option, k_option, list_size_option, d_option),
)
family("hexagon", "The paper's pseudo-cube that is no cube.", families.hexagon)
family("cycle", "The 2k edges of a cycle, on two points.", families.cycle, k_option)
family("cube", "Every word of [k]^n.", families.cube, n_option, k_option)
family(
    "product",
    "The product of the classes in FILES.",
    _product,
    click.argument("files", nargs=-1, required=True),
    click.option("--header/--no-header", default=None, help="Whether each file's first line holds names."),
)
family("warmuth", "Warmuth's class, whose proof needs sums of terms.", families.warmuth)
family("torus", "54 triangles: Natarajan dimension 1, DS dimension 3.", families.torus)
family("thresholds", "Thresholds on n points of a line.", families.thresholds, n_option)
family("intervals", "Intervals on n points of a line.", families.intervals, n_option)
family("tic-tac-toe", "The 958 endgames, and whether x has won.", families.tic_tac_toe)
family(
    "hamming",
    "A Hamming code over GF(q).",
    families.hamming,
    click.option("-r", "--checks", type=int, default=3, help="The number of check symbols. Default: 3."),
    q_option,
)
family("golay", "The Golay code over GF(2) or GF(3).", families.golay, q_option)
family(
    "reed-solomon",
    "The polynomials of degree below d over GF(q).",
    families.reed_solomon,
    q_option,
    d_option,
    click.option("-n", "--coordinates", "n", type=int, help="The number of points. Default: q."),
)
family("fano", "The 21 incidences of the Fano plane (Example 2).", families.projective_plane)
family("plane", "The incidences of the projective plane over GF(q).", families.projective_plane, q_option)
family(
    "random",
    "Distinct words of [k]^n, drawn uniformly.",
    families.random_class,
    click.option("-m", "--rows", type=int, required=True, help="The number of rows."),
    *(n_option, k_option, seed_option),
)
family(
    "maximal",
    "A random class that no row can join without raising d.",
    families.random_maximal,
    *(n_option, k_option, list_size_option, d_option, seed_option),
)
