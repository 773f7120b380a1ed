"""`certify.find`: a class that meets some conditions, the largest or the smallest one, or a proof of none."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from certify.extremal.evidence import Evidence, evidence
from certify.extremal.question import Question
from certify.extremal.search import Goal, Search
from certify.extremal.space import require_in, space_of, spelled, words_of
from certify.labels.conversion import ClassLike
from certify.model.classes import HypothesisClass
from certify.running.clock import Clock
from certify.running.runner import Runner
from certify.support.errors import InputError
from certify.support.output import StrPath, require_writable
from certify.support.wording import option
from certify.workflows.finding import Finding
from certify.workflows.searching import run_search


def find(
    n: int | None = None,
    k: int | None = None,
    list_size: int = 1,
    *,
    alphabets: Iterable[int] | None = None,
    within: ClassLike | StrPath | None = None,
    weight: int | None = None,
    containing: ClassLike | StrPath | None = None,
    at_most: Mapping[str, Any] | None = None,
    at_least: Mapping[str, Any] | None = None,
    largest: bool = False,
    smallest: bool = False,
    start: ClassLike | StrPath | None = None,
    output: StrPath | None = None,
    force: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Finding:
    """Find a non-empty class in a space whose measures obey some bounds, or prove that there is none.

    Parameters
    ----------
    n, k
        The space is [k]^n.
    list_size
        ℓ, for every bound that does not name its own.
    alphabets
        In place of n and k, a box: the number of labels at each coordinate.
    within
        Only subclasses of this class. It gives the space, so n and k may be left out.
    weight
        Only words with exactly so many labels other than 0.
    containing
        Only classes that hold these rows.
    at_most, at_least
        The bounds, by measure: "size", a kind of `dimension`, "density", or "vc" for two labels. A key such
        as "ds@2" has a list size of its own. A bound on the density may be a `Fraction`, or a string: "3/2".
    largest, smallest
        Find a class with the most rows, or the fewest, and prove that none is better.
    start
        A class that meets the conditions, to begin from. Like `within` and `containing` it is a class, its
        rows or the name of its file, and its labels are the space's own numbers.
    output, force
        A file for the certificate, written as by `Certificate.save`. The search then keeps its work beside
        that file, so that the same call goes on from where a stopped one ended.
    time_limit
        Stop the search after so many seconds.
    workers, scheduler
        Run on so many cores, by default all, or on the Dask cluster at this address. Neither changes a byte.

    Returns
    -------
    Finding
        The answer, with a certificate that the checker has verified.

    Raises
    ------
    InputError
        If the question is malformed, or past a limit.
    SearchInterrupted
        On Ctrl-C or SIGTERM, after the output is written. Its `finding` has what was known.

    Examples
    --------
    >>> find(2, 4, at_most={"natarajan": 1}, largest=True)
    <Finding, found: the largest class has 9 rows>
    >>> find(2, 2, at_most={"natarajan": 1}, at_least={"ds": 2}).answer
    'none'
    >>> find(6, 2, weight=3, at_most={"vc": 2}, largest=True).lower
    13
    >>> find(alphabets=[2, 3], containing=[(0, 0), (1, 1)], at_least={"ds": 2}, smallest=True).upper
    4
    """
    [search] = search_for(
        [(n, k, list_size)],
        alphabets=alphabets,
        within=within,
        weight=weight,
        containing=containing,
        at_most=at_most,
        at_least=at_least,
        largest=largest,
        smallest=smallest,
        start=start,
    )
    runner = Runner(workers, scheduler, Clock(time_limit))
    if output is not None:
        require_writable(output, "certificate", force=force)
    return run_search(search, runner, None if output is None else os.fspath(output), force)


def search_for(
    parameters: Iterable[tuple[Any, Any, Any]],
    *,
    alphabets: Any = None,
    within: ClassLike | StrPath | None = None,
    weight: Any = None,
    containing: ClassLike | StrPath | None = None,
    at_most: Any = None,
    at_least: Any = None,
    largest: Any = False,
    smallest: Any = False,
    start: ClassLike | StrPath | None = None,
) -> list[Search]:
    """A search for each choice of n, k and ℓ. The keywords are those of `find`, as the user gave them."""
    goal, searches = _goal(largest, smallest), []
    given = {"within": within, "containing": containing, "start": start}
    words = {name: None if rows is None else words_of(rows, option(name)) for name, rows in given.items()}
    for n, k, list_size in parameters:
        space = space_of(n, k, alphabets, words["within"], weight, words["containing"])
        question = Question.asked(space, list_size, at_most, at_least)
        searches.append(Search(question, goal, _start(words["start"], question)))
    return searches


def _goal(largest: object, smallest: object) -> Goal | None:
    for name, value in ("largest", largest), ("smallest", smallest):
        if not isinstance(value, bool):
            raise InputError(f"{name} must be True or False, not {value!r}")
    if largest and smallest:
        raise InputError(f"give {option('largest', True)} or {option('smallest', True)}, not both")
    return "largest" if largest else "smallest" if smallest else None


def _start(words: list[tuple[int, ...]] | None, question: Question) -> Evidence | None:
    if words is None:
        return None
    name, space = option("start"), question.space
    require_in(space, words, name)
    if missing := sorted(set(space.required).difference(words)):
        raise InputError(f"{name} lacks the required row {spelled(missing[0])}")
    found = evidence(HypothesisClass.from_labels(words, space.alphabet_size), question)
    if not isinstance(found, Evidence):
        raise InputError(f"{name} must meet the conditions, but it is not true of it that {found}")
    return found
