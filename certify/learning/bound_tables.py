"""The result of `certify.bound_table`: one `Bound` for each choice of the parameters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from certify.learning.bounds import RATES, SYMBOLS, Bound
from certify.learning.plots import bounds_figure, save_plot
from certify.learning.settings import MAX_DIGITS
from certify.learning.tables import tabulated
from certify.support.display import aligned
from certify.support.errors import InputError
from certify.support.output import StrPath
from certify.support.text import readable
from certify.support.wording import worded

HEADINGS = {
    "finite_class": "Finite class",
    "algorithm_1": "Algorithm 1",
    "algorithm_2": "Algorithm 2",
    "algorithm_2_paper": "as in paper",
    "three_stages": "Three stages",
    "erm": "ERM",
    "hoeffding": "Hoeffding",
    "vc": "VC",
}


@dataclass(frozen=True, repr=False)
class BoundTable:
    """A sequence of `Bound`, which displays as a table."""

    results: tuple[Bound, ...]

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, index: int) -> Bound:
        return self.results[index]

    def __iter__(self) -> Iterator[Bound]:
        return iter(self.results)

    def to_json(self) -> dict[str, Any]:
        """A lone result's keys are also at the top level."""
        first, results = self[0], [result.to_json() for result in self]
        return (results[0] if len(results) == 1 else {}) | {
            "epsilon": first.epsilon and str(first.epsilon),
            "delta": str(first.delta),
            "examples": first.examples,
            "rates": RATES,
            "results": results,
        }

    def figure(self) -> Any:
        """A Matplotlib figure of the two size bounds, against the one parameter that varies."""
        values = {name: [getattr(result, name) for result in self] for name in SYMBOLS}
        free = ["list_size"] if self[0].rows else SYMBOLS
        varying = [name for name in free if len(set(values[name])) > 1]
        if len(varying) != 1 or None in values["coordinates"]:
            example = worded(python="k=range(2, 21)", command_line="-k 2..20")
            raise InputError(
                f"a plot needs n, and a list or range for exactly one parameter, as in {example}"
            )
        ds = [result.ds_bound for result in self if result.ds_bound]
        natarajan = [result.natarajan_bound for result in self if result.natarajan_bound]
        if len(ds + natarajan) < 2 * len(self):
            raise InputError(f"a plot needs both bounds, each of at most {MAX_DIGITS:,} digits")
        title = ", ".join(f"{SYMBOLS[name]} = {xs[0]:,}" for name, xs in values.items() if len(set(xs)) == 1)
        bounds = {"DS bound (Theorem 2.1)": ds, "Natarajan bound (corrected)": natarajan}
        return bounds_figure(values[varying[0]], bounds, title, SYMBOLS[varying[0]])

    def plot(self, path: StrPath, *, force: bool = False) -> None:
        """Write that figure as .png, .svg or .pdf. Replacing a file that is no such plot needs `force`."""
        save_plot(path, self.figure(), force=force)

    def __repr__(self) -> str:
        rows = list(map(_row, self))
        table = tabulated([list(rows[0]), *(list(row.values()) for row in rows)])
        lines = [("Note", note) for result in self for note in result.notes]
        if self[0].sample_sizes or self[0].epsilons:
            lines.append(("Accuracy", self[0].accuracy()))
            lines.append(("Assuming", "that some row fits the labels, except for ERM, Hoeffding and VC"))
            assumptions = dict.fromkeys(text for result in self for text in result.assumptions)
            lines += [("", f"that {text}") for text in assumptions]
        return f"{aligned(lines)}\n\n{table}" if lines else table


def _row(result: Bound) -> dict[str, str]:
    cells = {symbol: getattr(result, name) for name, symbol in SYMBOLS.items()}
    if result.rows:
        cells["Natarajan d"] = result.natarajan_dimension
    cells |= {"DS bound": result.ds_bound, "Natarajan bound": result.natarajan_bound}
    row = {name: "-" if value is None else readable(value) for name, value in cells.items()}
    row["Ratio"] = result.ratio()
    if result.coordinates is None:
        row = {name: row[name] for name in "kℓd"}
    return row | {HEADINGS[key]: result.shown(key) for key in result.sample_sizes or result.epsilons}
