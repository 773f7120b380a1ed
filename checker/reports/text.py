"""Results for a terminal. Every line starts with our own words, and no text from a file can end one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from checker.reports.escaping import escaped
from checker.results import CONFIRMED, NOT_ATTEMPTED, Result
from checker.words import claim_in_words

__all__ = ["WIDE", "describe", "escaped", "summary"]

WIDE = 144  # columns that hold two digests side by side


def describe(result: Result, columns: int = WIDE) -> str:
    """The verdict and the path, then the reason and the statement."""
    details = (f"  {line}" for line in _details(result, columns))
    return "\n".join(map(escaped, [f"{result.status} {result.path}", *details]))


def _details(result: Result, columns: int) -> Iterator[str]:
    if result.reason:
        yield f"reason   {result.reason}"
    found, pinned, shape = result.statement, result.pinned, result.shape
    if found and pinned and found != pinned:
        from checker.gate.comparison import side_by_side

        yield from side_by_side(pinned, found, ("pinned", "found"), columns - 2)
    elif statement := found or pinned:
        yield f"class    {statement.class_sha256}"
        if shape and shape.rows is None:  # all the questions about a space share its digest
            yield f"question {statement.sha256}"
            yield f"space    {shape.words}"
        elif shape:
            yield f"size     {shape.words}, n = {shape.coordinates:,}, k = {shape.alphabet_size:,}"
        says = "" if result else "(claimed) " if found else "(pinned) "
        yield from (f"claim {i:<2} {says}{claim_in_words(c)}" for i, c in enumerate(statement.claims))
        if result:
            yield from (f"so       {line}" for line in result.consequences)
    yield from _opinions(result)
    yield from (f"query    {path}" for path in result.queries)
    yield from (f"formula  {path}" for path in result.formulas or ())
    if result.formulas == ():
        yield "note     no proof in this file is a refutation, so --dimacs wrote nothing"


def _opinions(result: Result) -> Iterator[str]:
    """Those that failed the file are in its reason already."""
    groups: dict[tuple[str, str, str], list[int | None]] = {}
    for opinion in result.opinions:
        if opinion.outcome in (CONFIRMED, NOT_ATTEMPTED):
            groups.setdefault((opinion.outcome, opinion.by, opinion.detail), []).append(opinion.claim)
    for (outcome, by, detail), places in groups.items():
        label, why = ("also", "") if outcome == CONFIRMED else ("note", f": {detail}")
        yield f"{label:<9}claim{'s' * (len(places) > 1)} {', '.join(map(str, places))} {outcome} by {by}{why}"


def summary(results: Sequence[Result], asked: Sequence[str]) -> str:
    """The failures again, the count of each verdict, and the claims that each second opinion took up."""
    verdicts = Counter(result.status.lower() for result in results)
    lines = ["", *(escaped(f"failed: {result.path}") for result in results if not result)]
    lines.append(f"{len(results):,} checked: " + ", ".join(f"{n:,} {word}" for word, n in verdicts.items()))
    for by in asked:
        outcomes = Counter(o.outcome for result in results for o in result.opinions if o.by == by)
        skipped = f", {outcomes[NOT_ATTEMPTED]:,} {NOT_ATTEMPTED}" if outcomes[NOT_ATTEMPTED] else ""
        lines.append(f"claims put to {by}: {outcomes[CONFIRMED]:,} {CONFIRMED}{skipped}")
    return "\n".join(lines)
