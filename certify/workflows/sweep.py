"""`certify.sweep`: one question of `find`, asked for several n, k and ℓ."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from errno import EEXIST
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from certify.extremal import answers
from certify.extremal.evidence import Evidence, evidence
from certify.extremal.question import Question
from certify.extremal.search import Goal, Search
from certify.extremal.space import TooLargeError
from certify.learning.tables import tabulated
from certify.model.certificate import Certificate
from certify.model.classes import HypothesisClass
from certify.running.clock import Clock
from certify.running.runner import Runner
from certify.support.errors import InputError, NotVerifiedError
from certify.support.output import OutputExistsError, StrPath, mark, require_writable, sealed, write_output
from certify.support.parameters import is_whole
from certify.support.wording import option, worded
from certify.workflows.find import search_for
from certify.workflows.finding import Finding, SearchInterrupted
from certify.workflows.searching import run_search

MAX_CELLS = 1000
TABLES = {"table.csv": "sweep table", "table.tex": "LaTeX table"}  # with their kinds of output

Values = int | Iterable[int] | None


class Cell(NamedTuple):
    """One question of a sweep, with its answer."""

    n: int
    k: int
    list_size: int
    finding: Finding

    @property
    def sizes(self) -> tuple[int | None, int | None]:
        """The bounds on the size of the largest or smallest class, or else the size of the class found."""
        if self.finding.goal is not None:
            return self.finding.lower, self.finding.upper
        rows = len(self.finding.hypotheses or ()) or None
        return rows, rows


@dataclass(frozen=True, repr=False)
class Sweep:
    """A sequence of `Cell`, which displays as a table."""

    results: tuple[Cell, ...]

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, index: int) -> Cell:
        return self.results[index]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.results)

    def to_json(self) -> dict[str, Any]:
        """What `certify find --json` prints for a sweep."""
        return {
            "results": [{"n": n, "k": k, "list_size": ell} | found.to_json() for n, k, ell, found in self]
        }

    def to_csv(self) -> str:
        """A line for each cell. `lower` and `upper` are its `sizes`, and `certificate` is its file's name."""
        lines = ["n,k,list_size,answer,lower,upper,certificate"]
        for cell in self:
            values = [*cell[:3], cell.finding.answer, *cell.sizes, os.path.basename(cell.finding.saved or "")]
            lines.append(",".join("" if value is None else str(value) for value in values))
        return "\n".join(lines) + "\n"

    def to_latex(self) -> str:
        """A `tabular`, which needs no package."""
        heading, *rows = (" & ".join(row) + r" \\" for row in self._table(["$n$", "$k$", r"$\ell$"]))
        lines = [r"\begin{tabular}{rrrlr}", r"\hline", heading, r"\hline", *rows, r"\hline", r"\end{tabular}"]
        return sealed("\n".join([f"% {mark(TABLES['table.tex'])}", *lines, ""]).encode()).decode()

    def _table(self, symbols: list[str]) -> list[list[str]]:
        size = {"largest": "Most rows", "smallest": "Fewest rows", None: "Rows"}[self[0].finding.goal]
        rows = [[*map(str, cell[:3]), cell.finding.answer, _in_words(*cell.sizes)] for cell in self]
        return [[*symbols, "Answer", size], *rows]

    def __repr__(self) -> str:
        return tabulated(self._table(["n", "k", "ℓ"]))


def _in_words(lower: int | None, upper: int | None) -> str:
    if lower == upper:
        return f"{lower:,}" if lower else "-"
    return f"{lower:,} or more" if upper is None else f"{lower:,} to {upper:,}"


def sweep(
    n: Values = None,
    k: Values = None,
    list_size: Values = 1,
    *,
    output: StrPath | None = None,
    force: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    **question: Any,
) -> Sweep:
    """Ask `find` one question for each choice of n, k and ℓ.

    Parameters
    ----------
    n, k, list_size
        Each is one value or several.
    output
        A folder, which is made if need be. It gets a certificate for each cell, named like `n2-k3-l1.json`,
        and the table as `table.csv` and `table.tex`. A finished cell is checked, and not solved again.
    force
        Replace the files there even if they answer another question, or have been edited.
    time_limit
        Seconds for each cell.
    workers, scheduler, **question
        The other keywords of `find`.

    Returns
    -------
    Sweep
        A cell that is past a limit of `find` has the answer "unknown", and its `stopped` names the limit.

    Raises
    ------
    InputError
        If a question is malformed, or there are more than 1,000.
    OutputExistsError
        Before any search, if the folder holds something that would be lost.

    Examples
    --------
    >>> sweep(2, range(3, 6), at_most={"natarajan": 1}, largest=True)
    n  k  ℓ  Answer  Most rows
    2  3  1   found          6
    2  4  1   found          9
    2  5  1   found         12
    """
    choices = [_values(n, "n"), _values(k, "k"), _values(list_size, "list_size")]
    if len(choices[0]) * len(choices[1]) * len(choices[2]) > MAX_CELLS:
        raise InputError(f"a sweep is limited to {MAX_CELLS:,} questions")
    searches = search_for(product(*choices), **question)
    paths = [None if output is None else os.path.join(output, _name(each.question)) for each in searches]
    if output is not None:
        _require_folder(output, force)
    finished = [path and _finished(each, path, force) for each, path in zip(searches, paths, strict=True)]

    cells: list[Cell] = []
    for search, path, finding in zip(searches, paths, finished, strict=True):
        space = search.question.space
        try:
            finding = finding or run_search(
                search, Runner(workers, scheduler, Clock(time_limit)), path, force
            )
        except TooLargeError as limit:
            finding = Finding("unknown", space, search.goal, stopped=str(limit))
        except SearchInterrupted as interrupt:
            if output is not None:
                again = worded(python="call", command_line="command")
                interrupt.add_note(f"The same {again} goes on from cell {len(cells) + 1} of {len(searches)}.")
            raise
        cells.append(Cell(space.coordinates, space.alphabet_size, search.question.list_size, finding))
    table = Sweep(tuple(cells))
    if output is not None:
        for name, text in zip(TABLES, (table.to_csv(), table.to_latex()), strict=True):
            write_output(Path(output, name), text.encode(), force=force)
    return table


def _values(given: Any, name: str) -> list[Any]:
    if given is None or is_whole(given):
        return [given]
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{name} must be an integer or several, not {given!r}")
    values = list(dict.fromkeys(value for value, _ in zip(given, range(MAX_CELLS + 1), strict=False)))
    if not values:
        raise InputError(f"{name} has no value")
    return values


def _name(question: Question) -> str:
    return f"n{question.space.coordinates}-k{question.space.alphabet_size}-l{question.list_size}.json"


def _require_folder(folder: StrPath, force: bool) -> None:
    if os.fspath(folder) in ("", "-") or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise InputError(f"a sweep writes into a folder, and {os.fspath(folder)!r} is not one")
    Path(folder).mkdir(exist_ok=True)
    for name, kind in TABLES.items():
        require_writable(Path(folder, name), kind, force=force)


def _finished(search: Search, path: str, force: bool) -> Finding | None:
    """The answer that lies in this file already, unless it is unfinished or does not verify."""
    require_writable(path, "certificate", force=force)
    with suppress(FileNotFoundError, NotVerifiedError):
        certificate = Certificate.load(path, limit_work=False)
        if (finding := _read(certificate, search.question, search.goal)) is not None:
            return replace(finding, saved=path) if finding.answer != "unknown" else None
        if not force:
            advice = f"choose another folder, or give {option('force', True)} to replace it"
            raise OutputExistsError(EEXIST, f"the file answers another question; {advice}", path)
    return None


def _read(certificate: Certificate, question: Question, goal: Goal | None) -> Finding | None:
    """What a certificate says of a question, or None if `find` would not have written it for that one."""
    space, H, statement = question.space, certificate.hypotheses, certificate.verdict.claims[0]
    kind = statement["kind"]
    if not isinstance(H, HypothesisClass):
        if (
            space != H
            or kind not in ("none", "some", goal)
            or not statement.items() >= question.statement(kind).items()
        ):
            return None
        if kind == "none":
            size = None if goal is None else 0
            return Finding("none", space, goal, None, certificate, None, size, size)
        H = HypothesisClass.from_labels(certificate.claims[0]["proof"]["rows"], space.alphabet_size)
    elif space.alphabets is not None or H.shape()[1:] != (space.coordinates, space.alphabet_size):
        return None
    if not isinstance(found := evidence(H, question), Evidence):
        return None
    alone = answers.about_the_class(found, question, None).verified()
    if H is certificate.hypotheses and alone.statements != certificate.statements:
        return None
    if goal not in (None, kind):
        return Finding("unknown", space, goal)
    size = None if goal is None else len(H)
    return Finding("found", space, goal, H, certificate, alone, size, size)
