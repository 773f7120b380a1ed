"""The result of `certify.curve`."""

import csv
import io
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from certify.learning.experiments import Design, Measurement
from certify.learning.plots import SERIES, measurements_figure, picture, save_plot
from certify.learning.reals import written
from certify.learning.tables import tabulated
from certify.support.display import Fields, aligned
from certify.support.output import StrPath, write_output
from certify.support.text import counted

QUANTITIES = {"error": "error", "gap": "largest gap between empirical and true loss"}


@dataclass(frozen=True, repr=False)
class Curve:
    """`measurements` against the sample size. `pandas.DataFrame(curve.measurements)` makes a table of them.

    The bounds use `dimensions`, which has d for each list size, `loss_dimension` and `delta`, where present.
    `labelled` counts the true labels that examples were drawn from, or is None if target rows gave labels.
    """

    view: str
    design: Design
    shape: tuple[int, int]  # rows and points
    labelled: int | None
    measurements: tuple[Measurement, ...]
    dimensions: dict[int, int]
    loss_dimension: int | None
    delta: Fraction | None
    notes: tuple[str, ...]

    def _used(self) -> list[str]:
        used = [f"d = {d} for ℓ = {ell}" for ell, d in self.dimensions.items()]
        used += [] if self.loss_dimension is None else [f"VC dimension {self.loss_dimension}"]
        return used + ([f"δ = {written(self.delta)}"] if self.delta else [])

    def fields(self) -> Fields:
        trials = f"in {self.design.trials:,} trials with seed {self.design.seed}"
        labels = "a target row" if self.labelled is None else counted(self.labelled, "true label")
        return [
            ("Measured", f"{QUANTITIES[self.view]} against {labels}, {trials}"),
            ("Bounds use", ", ".join(self._used())),
        ]

    def table(self) -> str:
        """One line for each sample size, and one column for each series."""
        columns = [["m", *(f"{m:,}" for m in self.design.sizes)]]
        measured_first = sorted(self.measurements, key=lambda result: result.series.endswith("bound"))
        for (series, ell), points in groupby(measured_first, key=lambda result: result[:2]):
            cells = [
                f"{p.value:.3f}" + ("" if p.low is None else f" [{p.low:.3f}, {p.high:.3f}]") for p in points
            ]
            columns.append([series if SERIES[series].colour else f"{series} ℓ={ell}", *cells])
        return tabulated(list(zip(*columns, strict=True)))

    def figure(self) -> Any:
        """A Matplotlib figure, with the confidence intervals shaded."""
        (rows, points), design = self.shape, self.design
        shape = f"{counted(rows, 'row')}, {counted(points, 'point')}"
        title = f"{shape}; {design.trials:,} trials, seed {design.seed}\n{', '.join(self._used()[:4])}"
        log_scale = self.view == "gap" or self.labelled is not None
        return measurements_figure(self.measurements, title, QUANTITIES[self.view], log_scale=log_scale)

    def plot(self, path: StrPath, *, force: bool = False) -> None:
        """Write that figure as .png, .svg or .pdf. Replacing a file that is no such plot needs `force`."""
        save_plot(path, self.figure(), force=force)

    def to_csv(self, path: StrPath, *, force: bool = False) -> None:
        """Write the measurements. Replacing a file that does not have their header needs `force`."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([Measurement._fields, *self.measurements])
        write_output(path, text.getvalue().encode(), force=force)

    def to_json(self) -> dict[str, Any]:
        design = {name: getattr(self.design, name) for name in ("trials", "seed", "target")}
        measurements = [result._asdict() for result in self.measurements]
        used = {"dimensions": self.dimensions, "loss_dimension": self.loss_dimension}
        return {"view": self.view, **design, **used, "measurements": measurements}

    def _repr_png_(self) -> bytes:
        """Without Matplotlib a notebook shows the table, under the error that says what to install."""
        return picture(self.figure(), ".png")

    def __repr__(self) -> str:
        return f"{aligned([*self.fields(), *(('Note', note) for note in self.notes)])}\n\n{self.table()}"
