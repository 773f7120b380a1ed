"""The proof of a `sauer` claim: the peeling order, the polynomials and their matrix."""

import re
from collections.abc import Iterator
from fractions import Fraction

from certify.report import figures
from certify.report.document import Block, Line, Matrix, Neighbour, Paragraph, Peeling, Span, Step, joined
from certify.report.formulas import Formulas
from certify.report.limits import MAX_STEPS, WIDE, chosen_steps, evenly_spaced
from certify.report.sections.bound import Bound
from certify.report.sections.neighbours import neighbourhoods
from certify.report.subject import Claim, Subject
from certify.sauer.evaluation import SauerProof
from certify.support.errors import InputError
from certify.support.text import counted
from certify.support.wording import option
from checker.reports.monomials import field_in_words

MAX_ENTRY = 10**4  # a numerator or denominator this large would make the matrix too wide
_INTERPOLATION = (
    "Every monomial with exponents below $k$ meets the condition, and by Lagrange interpolation these span "
    "the functions on all of $[k]^{n}$. So the certificate's polynomials are not needed, and are left out."
)


def field_name(claim: Claim) -> str:
    return re.sub(r"(x|[0-9]+)\^([0-9]+)", r"$\1^{\2}$", field_in_words(claim["field"]))


def statement(claim: Claim) -> str:
    return (
        f"over {field_name(claim)}, the monomials whose exponents are all below $k$, with at most "
        f"{claim['degree']} of them at {claim['list_size']} or above, span all functions on $H$"
    )


def is_trivial(subject: Subject, claim: Claim) -> bool:
    """Whether the claim holds for every class, with the bound k^n."""
    return bool(claim["degree"] == subject.H.coordinates or claim["list_size"] >= subject.H.alphabet_size)


def proof(subject: Subject, claim: Claim) -> list[Block]:
    sauer, m = SauerProof(subject.H, claim), len(subject.H)
    if is_trivial(subject, claim) and subject.limits.brief and subject.steps is None and not subject.expand:
        return [Paragraph(_INTERPOLATION)]
    among = chosen_steps(subject.steps, m)
    shown = among[: subject.limits.steps] if subject.steps is None else among
    if len(shown) > MAX_STEPS:
        raise InputError(
            f"{len(shown):,} steps are past the limit of {MAX_STEPS:,} in one report; choose fewer"
        )
    blocks: list[Block] = [*map(Paragraph, _explanation(subject, sauer, claim["degree"]))]
    if len(shown) < m:
        which = "the first" if subject.steps is None else "a choice of"
        note = f"The checker verified all {m:,} steps. Shown here: {which} {len(shown):,}."
        note += " The others rest on the certificate."
        if subject.steps is None and not subject.limits.brief:
            note += f" Choose among them with {option('steps')}."
        blocks.append(Paragraph(note, aside=True))
    if subject.H.coordinates > WIDE:
        note = f"A row is shown only at the coordinates that its step uses, and at most {WIDE} of them."
        blocks.append(Paragraph(note, aside=True))

    steps = list(_steps(subject, sauer, shown))
    places = {row: t for t, row in enumerate(sauer.order, 1)}
    figure = (
        figures.bipartite(subject, sauer.order, (0, 1), places)
        if subject.H.coordinates == 2
        else figures.one_inclusion(subject, sauer.order, range(subject.H.coordinates), places)
    )
    coordinates = {j: subject.names.coordinate(j) for step in steps for j in step.cells}
    return [
        *blocks,
        Peeling(
            steps, m, subject.H.coordinates <= WIDE, coordinates, *_matrix(subject, sauer, among), figure
        ),
    ]


def _explanation(subject: Subject, sauer: SauerProof, d: int) -> Iterator[str]:
    H, ell = subject.H, sauer.list_size
    yield (
        "Take the rows in the peeling order $h_{1}, …, h_{m}$. Step $t$ gives a polynomial $Q_{t}$ that is 1 "
        "at $h_{t}$ and 0 at every later row. So the matrix of the values $Q_{t}(h_{u})$ is triangular with "
        "ones on its diagonal, and the $Q_{t}$ are a basis of the functions on $H$."
    )
    yield (
        "The bracket $[x = v]$ is the polynomial of degree $k - 1$ that is 1 at the label $v$ and 0 at the "
        f"other labels. A term is high in a variable if its degree there is at least $ℓ = {ell}$. No term is "
        f"high in more than $d = {d}$ of them, and no degree reaches $k$, so each $Q_{{t}}$ is a combination "
        "of the monomials in the claim. These span, then. Their number is the DS bound, here "
        f"{Bound(subject, ell, d).words}, and so it is at least $m = {len(H):,}$."
    )
    if d == H.coordinates:
        yield "Here $d = n$, so a term may be high in every variable, and the steps need no direction."
    else:
        yield (
            "No term of "
            "$Q_{t}$ is high in the direction of step $t$, so $Q_{t}$ has fewer than $ℓ$ roots on that line "
            "through $h_{t}$, and $h_{t}$ has fewer than $ℓ$ neighbours there among the later rows."
        )
    if any(map(subject.names.named_labels, range(H.coordinates))):
        yield (
            "The arithmetic is on the numbers of the labels, which are listed under Names and numbers. A "
            "variable takes those numbers, and the name of a label stands for its number."
        )
    if sauer.modulus:
        yield (
            "A label or a coefficient is written as an integer, and stands for the element of the field "
            f"whose coefficients are its digits in base {sauer.characteristic}, the constant term last."
        )
    elif sauer.characteristic:
        yield f"All arithmetic is modulo {sauer.characteristic}."


def _steps(subject: Subject, sauer: SauerProof, shown: list[int]) -> Iterator[Step]:
    H, names, formulas = subject.H, subject.names, Formulas(sauer, subject.names)
    expansions: list[list[Line]] = [[] for _ in shown]
    if subject.expand:
        from certify.sauer.symbolic import monomials

        expansions = [formulas.expanded(Q) for Q in monomials(sauer, shown)]
    around = neighbourhoods(sauer, shown, everywhere=subject.limits.draws)
    for t, expansion, found in zip(shown, expansions, around, strict=True):
        u, direction = sauer.order[t - 1], sauer.direction(t)
        near = [Neighbour(s, j, names.label(j, int(H.rows[sauer.order[s - 1], j]))) for s, j in found.nearest]
        columns = list(range(min(H.coordinates, WIDE)))
        if wide := H.coordinates > WIDE:
            used = [f.j for _, factors in sauer.terms(t) for f in factors]
            columns = [*([] if direction is None else [direction]), *(j for _, j in found.nearest), *used]
            columns = sorted(list(dict.fromkeys(columns))[:WIDE])
        labels = H.rows[u, columns].tolist()
        cells: dict[int, Span] = {j: names.label(j, v) for j, v in zip(columns, labels, strict=True)}
        parts: list[Line] = [(names.coordinate(j), " = ", v) if wide else (v,) for j, v in cells.items()]
        pattern = "(", *joined([*parts, ("…",)] if wide else parts), ")"
        where: Line = ("In all directions",)
        if direction is not None:
            where = "Direction ", names.coordinate(direction)
        counts = f"{counted(found.later, 'later neighbour')}, {found.earlier:,} earlier"
        remark = *where, f": {counts if found.later or found.earlier else 'no neighbours'}"
        all_listed = len(near) >= found.later + found.earlier
        yield Step(t, u, cells, pattern, direction, near, all_listed, remark, formulas.factored(t), expansion)


def _matrix(subject: Subject, sauer: SauerProof, among: list[int]) -> tuple[Matrix, str]:
    steps, m = evenly_spaced(among, subject.limits.picture), len(subject.H)
    picture = len(steps) > subject.limits.values
    entries = [[_entry(value, picture) for value in row] for row in sauer.evaluate(steps).tolist()]
    caption = "The evaluation matrix has $Q_{t}(h_{u})$ in row $t$ and column $u$."
    if len(steps) < m:
        which = "evenly spaced" if len(steps) < len(among) else "chosen"
        caption += f" This is its part on {counted(len(steps), f'{which} step')}, out of {m:,}."
    if not picture and any("*" in row for row in entries):
        caption += " A star is a non-zero value too long to print."
    return Matrix(steps, entries, picture), caption


def _entry(value: Fraction | int, picture: bool) -> str:
    fits = not picture and max(abs(value.numerator), value.denominator) < MAX_ENTRY
    return str(value) if fits or value in (0, 1) else "*"
