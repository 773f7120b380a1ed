"""The result of `certify.bound`: size bounds and sample sizes, with what each one assumes."""

from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from certify.learning.guarantees import independent_draws
from certify.learning.reals import least_error, written
from certify.learning.settings import MAX_DIGITS, Setting
from certify.learning.sizes import AmplifiedSize, amplified_size, paper_amplified_size, three_stage_size
from certify.support.display import Fields, aligned
from certify.support.text import counted, decimal, readable

SYMBOLS = {"coordinates": "n", "alphabet_size": "k", "list_size": "ℓ", "dimension": "d"}
NAMES = {
    "finite_class": "ERM, for a finite class",
    "algorithm_1": "Algorithm 1, expected error only",
    "algorithm_2": "Algorithm 2, by density ≤ DS",
    "algorithm_2_paper": "Algorithm 2, the paper's constants",
    "three_stages": "Three stages, as built here",
    "erm": "ERM, by uniform convergence at ε/2",
    "hoeffding": "Hoeffding's inequality",
    "vc": "VC inequality",
}
# Each goal is met with probability 1 - δ by any of its sizes.
GOALS = {
    "realisable": ("finite_class", "algorithm_2", "algorithm_2_paper", "three_stages"),
    "agnostic": ("erm",),
    "uniform": ("hoeffding", "vc"),
}
# The paper states these with hidden constants and logarithms, so they give no counts.
RATES = {
    "list PAC learning": {
        "Theorem 3.2": "Õ((ℓ d^1.5 + ℓ d log(1/δ)) / ε)",
        "Charikar and Pabbaraju": "Õ(ℓ^6 d^1.5 / ε)",
        "Brukhim et al.": "Õ(ℓ^4 d^5 / ε)",
    },
    "uniform convergence": {
        "Theorem 3.4": "Õ((ℓ d + log(1/δ)) / ε²)",
        "Hanneke et al.": "Õ((ℓ² d + log(1/δ)) / ε²)",
    },
}


@dataclass(frozen=True, repr=False)
class Bound(Setting):
    """`ds_bound` and `natarajan_bound` on the number of rows, and either `sample_sizes` or `epsilons`.

    `sample_sizes` has the examples that are enough for `epsilon`. If `examples` was given instead, `epsilons`
    has the ε that they are enough for. A value is None where it does not apply, or promises nothing.
    """

    _: KW_ONLY
    epsilon: Fraction | None
    delta: Fraction
    examples: int | None = None
    notes: tuple[str, ...] = ()

    @cached_property
    def sample_sizes(self) -> dict[str, int | None]:
        if self.epsilon is None:
            return {}
        return {key: size(self.epsilon) if size else None for key, size in self.formulas(self.delta).items()}

    @cached_property
    def epsilons(self) -> dict[str, Fraction | None]:
        if self.examples is None:
            return {}
        formulas = self.formulas(self.delta, self.examples).items()
        return {key: least_error(size, self.examples) if size else None for key, size in formulas}

    @property
    def best(self) -> dict[str, str | None]:
        """For the goals "realisable", "agnostic" and "uniform", the key of the least size or ε."""
        values: dict[str, Any] = self.sample_sizes or self.epsilons
        return {
            goal: min(
                (key for key in keys if values.get(key) is not None), key=values.__getitem__, default=None
            )
            for goal, keys in GOALS.items()
        }

    @property
    def assumptions(self) -> list[str]:
        """What the sample sizes assume, besides that some row fits the labels where their goal says so."""
        if self.rows is None:
            found = [independent_draws(None)]
            found.append("the parameters hold on all the points that can be drawn")
        else:
            found = [independent_draws(self.coordinates)]
            found.append("no other point is drawn: d and the number of rows hold on these points only")
        if self.rows is not None and self.natarajan_dimension is None:
            found.append("for all but ERM, one pattern that the predictors realise fits the labels")
        if self._loss_source() == "Theorem 3.4" and self.rows is None:
            found.append(f"for any labels, the rows are lists of exactly {self.list_size} labels")
        return found

    def to_json(self) -> dict[str, Any]:
        """Whatever can pass 2^53 is a decimal string, which no reader of JSON rounds."""

        def digits(number: int | None) -> str | None:
            return None if number is None else decimal(number)

        counts = ["rows", *SYMBOLS, "natarajan_dimension", "graph_dimension"]
        return {name: getattr(self, name) for name in counts} | {
            "ds_bound": digits(self.ds_bound),
            "natarajan_bound": digits(self.natarajan_bound),
            "sample_sizes": {key: digits(size) for key, size in self.sample_sizes.items()} or None,
            "epsilons": {key: None if e is None else str(e) for key, e in self.epsilons.items()} or None,
            "best": self.best,
            "assumptions": self.assumptions,
        }

    def shown(self, key: str) -> str:
        """One sample size, or one ε, as text."""
        size, epsilon = self.sample_sizes.get(key), self.epsilons.get(key)
        return f"{size:,}" if size is not None else "-" if epsilon is None else written(epsilon)

    def ratio(self) -> str:
        """The Natarajan bound over the DS bound, as text."""
        if self.ds_bound is None or self.natarajan_bound is None:
            return "-"
        ratio = Decimal(self.natarajan_bound) / self.ds_bound
        return f"{ratio:,.2f}" if 0.1 <= ratio < 10**9 else f"{ratio:.2e}"

    def accuracy(self) -> str:
        given = [f"ε = {written(self.epsilon)}"] if self.epsilon else []
        given += [] if self.examples is None else [f"m = {self.examples:,}"]
        return ", ".join([*given, f"δ = {written(self.delta)}"])

    def _loss_source(self) -> str | None:
        return min(self.loss_dimensions, key=self.loss_dimensions.__getitem__, default=None)

    def _leading(self) -> Fields:
        goals = {
            "realisable": ("If some row fits the labels", "error at most ε"),
            "agnostic": ("For any labels", "error within ε of the best row's"),
        }
        lines: Fields = []
        if not (self.sample_sizes or self.epsilons):
            return lines
        figure = "{} examples" if self.epsilon else "ε = {}"
        for goal, (condition, promise) in goals.items():
            if key := self.best[goal]:
                lines.append((condition, f"{figure.format(self.shown(key))} for {promise} ({NAMES[key]})"))
            else:
                lines.append((condition, "none"))
        return lines + [("" if i else "Assuming", f"that {text}") for i, text in enumerate(self.assumptions)]

    def _sizes(self, *keys: str) -> Fields:
        details, d = {}, self.dimension
        if self.predictors:
            count = counted(self.rows, "row") if self.rows else "as many rows as the DS bound"
            details["finite_class"] = details["hoeffding"] = f", for {count}"
        details["vc"] = (
            f", for losses of VC dimension at most {self.loss_dimension}, by {self._loss_source()}"
        )
        if self.epsilon:
            accuracy = self.epsilon, self.delta
            details["algorithm_2"] = _parts(amplified_size(d, *accuracy))
            details["algorithm_2_paper"] = _parts(
                paper_amplified_size(d, self.list_size, self.alphabet_size, *accuracy)
            )
            stages = three_stage_size(d, *accuracy)
            details["three_stages"] = f" = {stages.first:,} + {stages.second:,} to filter"
        return [
            (NAMES[key], self.shown(key) + details.get(key, "")) for key in keys if self.shown(key) != "-"
        ]

    def _size_bounds(self) -> Fields:
        if self.coordinates is None:
            return []
        bounds = {f"DS dimension {self.dimension} (Theorem 2.1)": self.ds_bound}
        if self.natarajan_dimension is not None:
            bounds[f"Natarajan dimension {self.natarajan_dimension} (corrected)"] = self.natarajan_bound
        too_long = f"past the limit of {MAX_DIGITS:,} digits"
        lines = [(name, readable(bound) if bound else too_long) for name, bound in bounds.items()]
        return lines + [("Natarajan bound / DS bound", self.ratio())] * (self.ratio() != "-")

    def __repr__(self) -> str:
        values = {symbol: getattr(self, name) for name, symbol in SYMBOLS.items()}
        given = ", ".join(f"{symbol} = {value:,}" for symbol, value in values.items() if value is not None)
        what = "Examples" if self.epsilon else "The ε"
        unmet = f"not applied: it needs lists of exactly {counted(self.list_size, 'label')}"
        sections = {
            f"The best {'sample size' if self.epsilon else 'ε'}, with probability 1 − δ": self._leading(),
            f"{what} for list PAC learning, if some row fits the labels": self._sizes(
                "algorithm_1", *GOALS["realisable"]
            ),
            f"{what} for uniform convergence, for any labels": self._sizes(*GOALS["uniform"])
            + [("Theorem 3.4", unmet)] * (not self.full_lists),
            "Most rows of single labels": self._size_bounds(),
        }
        for subject, rates in RATES.items():
            if self.full_lists or subject != "uniform convergence":
                sections[f"Rates for {subject}, which hide constants and give no counts"] = [*rates.items()]
        texts = (f"{heading}\n{_indented(lines)}" for heading, lines in sections.items() if lines)
        opening = [("Parameters", f"{given}, {self.accuracy()}"), *(("Note", note) for note in self.notes)]
        return "\n\n".join([aligned(opening), *texts])


def _indented(lines: Fields) -> str:
    return aligned((f"  {label:<34}", value) for label, value in lines)


def _parts(size: AmplifiedSize) -> str:
    return f" = {size.runs} runs × {size.per_run:,} + {size.validation:,} to validate"
