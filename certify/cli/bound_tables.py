"""The answers of `certify bound`: as text, a table, JSON or a plot."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import click

from certify.cli.output import print_fields
from certify.cli.plots import plot_bounds
from certify.cli.time_limits import print_table
from certify.learning.guarantees import MAX_DIGITS, RATES, Setting
from certify.learning.sizes import AmplifiedSize, amplified_size, paper_amplified_size, three_stage_size
from certify.support.errors import InputError
from certify.support.text import counted, decimal, readable

SYMBOLS = {"n": "n", "k": "k", "list_size": "ℓ", "d": "d"}
HEADINGS = ["Algorithm 1", "Algorithm 2", "as in paper", "Three stages", "Hoeffding", "VC"]


class Answer(NamedTuple):
    setting: Setting
    ds: int | None
    natarajan: int | None
    sizes: dict[str, int | None]


def as_object(answer: Answer) -> dict[str, Any]:
    """Whatever can pass 2^53 is a decimal string, which no reader of JSON rounds."""

    def digits(number: int | None) -> str | None:
        return None if number is None else decimal(number)

    setting = answer.setting
    return {
        "rows": setting.predictors,
        "coordinates": setting.n,
        "alphabet_size": setting.k,
        "list_size": setting.list_size,
        "dimension": setting.d,
        "natarajan_dimension": setting.natarajan,
        "ds_bound": digits(answer.ds),
        "natarajan_bound": digits(answer.natarajan),
        "sample_sizes": {name: digits(size) for name, size in answer.sizes.items()} or None,
    }


def plot(path: str, answers: list[Answer], free: list[str]) -> None:
    values = {name: [getattr(answer.setting, name) for answer in answers] for name in SYMBOLS}
    varying = [name for name in free if len(set(values[name])) > 1]
    if len(varying) != 1 or None in values["n"]:
        raise InputError("a plot needs n, and a list or range for exactly one parameter, as in -k 2..20")
    ds, natarajan = [a.ds for a in answers if a.ds], [a.natarajan for a in answers if a.natarajan]
    if len(ds + natarajan) < 2 * len(answers):
        raise InputError(f"a plot needs both bounds, each of at most {MAX_DIGITS:,} digits")
    title = ", ".join(f"{SYMBOLS[name]} = {xs[0]:,}" for name, xs in values.items() if len(set(xs)) == 1)
    bounds = {"DS bound (Theorem 2.1)": ds, "Natarajan bound (corrected)": natarajan}
    plot_bounds(path, values[varying[0]], bounds, title, SYMBOLS[varying[0]])


def _ratio(answer: Answer) -> str:
    if answer.ds is None or answer.natarajan is None:
        return "-"
    ratio = Decimal(answer.natarajan) / answer.ds
    return f"{ratio:,.2f}" if 0.1 <= ratio < 10**9 else f"{ratio:.2e}"


def print_many(answers: list[Answer], summary: list[tuple[str, str]]) -> None:
    first, rows = answers[0], []
    for answer in answers:
        setting = answer.setting
        cells = {symbol: getattr(setting, name) for name, symbol in SYMBOLS.items()}
        if first.setting.predictors:
            cells["Natarajan d"] = setting.natarajan
        cells |= {"DS bound": answer.ds, "Natarajan bound": answer.natarajan}
        row = {name: "-" if value is None else readable(value) for name, value in cells.items()}
        row["Ratio"] = _ratio(answer)
        if first.setting.n is None:
            row = {name: row[name] for name in "kℓd"}
        sizes = ["-" if size is None else f"{size:,}" for size in answer.sizes.values()]
        rows.append(row | dict(zip(HEADINGS, sizes, strict=False)))
    if summary:
        print_fields(summary)
        click.echo()
    print_table([list(rows[0]), *(list(row.values()) for row in rows)])


def print_one(answer: Answer, summary: list[tuple[str, str]], epsilon: Fraction, delta: Fraction) -> None:
    setting, sizes = answer.setting, answer.sizes
    d, ell = setting.d, setting.list_size
    values = {symbol: getattr(setting, name) for name, symbol in SYMBOLS.items()}
    parameters = ", ".join(f"{symbol} = {value:,}" for symbol, value in values.items() if value is not None)
    print_fields([*summary, ("Parameters", parameters)])

    if setting.n is not None:
        bounds = {f"DS dimension {d} (Theorem 2.1)": answer.ds}
        if setting.natarajan is not None:
            bounds[f"Natarajan dimension {setting.natarajan} (corrected)"] = answer.natarajan
        lines = {
            name: readable(b) if b else f"past the limit of {MAX_DIGITS:,} digits"
            for name, b in bounds.items()
        }
        _section("Most rows of single labels", lines | {"Natarajan bound / DS bound": _ratio(answer)})

    stages = three_stage_size(d, epsilon, delta)
    learning = {
        "Algorithm 1, expected error only": f"{sizes['algorithm_1']:,}",
        "Algorithm 2, by density ≤ DS": _parts(amplified_size(d, epsilon, delta)),
        "Algorithm 2, the paper's constants": _parts(paper_amplified_size(d, ell, setting.k, epsilon, delta)),
        "Three stages, as built here": f"{stages.total:,} = {stages.first:,} + {stages.second:,} to filter",
    }
    _section("Examples for list PAC learning", learning)

    convergence = {}
    if sizes["hoeffding"] is not None:
        count = (
            counted(setting.predictors, "predictor") if setting.predictors else "as many rows as the DS bound"
        )
        convergence["Hoeffding's inequality"] = f"{sizes['hoeffding']:,}, for {count}"
    convergence["VC inequality"] = f"not applied: Theorem 3.4 needs lists of exactly {counted(ell, 'label')}"
    if sizes["vc"] is not None:
        convergence["VC inequality"] = (
            f"{sizes['vc']:,}, for lists of exactly {counted(ell, 'label')}, "
            f"whose losses have VC dimension at most {setting.loss_dimension():,}"
        )
    _section("Examples for uniform convergence", convergence)
    for subject, rates in RATES.items():
        if setting.full_lists or subject != "uniform convergence":
            _section(f"Rates for {subject}, which hide constants and give no counts", rates)


def _parts(size: AmplifiedSize) -> str:
    return f"{size.total:,} = {size.runs} runs × {size.per_run:,} + {size.validation:,} to validate"


def _section(heading: str, lines: dict[str, str]) -> None:
    click.echo(f"\n{heading}")
    print_fields((f"  {label:<34}", value) for label, value in lines.items() if value != "-")
