"""What the claims of a report prove, and what they do not."""

from collections.abc import Iterator

from certify.model.spaces import Space
from certify.report import figures
from certify.report.document import Block, Gaps, Paragraph, Section, Theorem, sentence
from certify.report.kinds import KINDS, Dimension, stated
from certify.report.sections import bound, keys, sauer, sets, spaces, terms
from certify.report.subject import Subject


def statement(subject: Subject) -> Section:
    if isinstance(space := subject.about, Space):
        # In an appendix each claim is a lemma, so a theorem that only repeats a lone claim is left out.
        theorem = (
            [] if subject.limits.brief and len(subject.claims) == 1 else [Theorem(list(_stated(subject)))]
        )
        return Section("Statement", [*spaces.setting(subject, space), *_terms(subject), *theorem])
    H, brief = subject.hypotheses, subject.limits.brief
    sizes = [] if subject.has_lists else subject.list_sizes()
    if brief:  # an appendix speaks of the size only where polynomials bound it below k^n
        sizes = sorted({c["list_size"] for c in subject.of_kind("sauer") if not sauer.is_trivial(subject, c)})
    proved: list[str] = []
    gaps: list[str] = []
    for (dimension, ell), indices in _dimensions(subject).items():
        found, gap = _settled(subject, dimension, ell)
        proved.append(sentence(f"{_name(subject, dimension, ell)} is {found} {_by(indices)}"))
        gaps += filter(None, [gap])
    on_size = [line for ell in sizes for line in bound.consequences(subject, ell)]
    gaps += [line for ell in sizes for line in bound.gaps(subject, ell)]
    if (H.coordinate_names or H.label_names) and not brief:
        gaps.append("The names of coordinates and labels are not certified.")
    blocks: list[Block] = [
        *_setting(subject),
        *_terms(subject, *[terms.BOUND] * bool(on_size), *[terms.VC] * subject.has_sets),
        Theorem([*proved, *_stated(subject), *on_size]),
        *([Gaps(gaps)] if gaps else []),
        *(bars for ell in sizes for bars in bound.bars(subject, ell)),
    ]
    if H.coordinates == 2 and not (subject.has_lists or subject.of_kind("sauer")):  # else the peeling has it
        blocks += filter(None, [figures.bipartite(subject, range(len(H)), (0, 1))])
    return Section("Statement", blocks)


def _terms(subject: Subject, *further: str) -> list[Block]:
    used = [term for claim in subject.claims.values() for term in KINDS[claim["kind"]].terms(claim)]
    return [Paragraph(" ".join(dict.fromkeys([*used, *further])))] if used else []


def _stated(subject: Subject) -> Iterator[str]:
    """The claims that bound no dimension, each as it stands."""
    for i, claim in subject.claims.items():
        if KINDS[claim["kind"]].dimension is None:
            yield sentence(f"{stated(subject, claim)} {_by([i])}")


def _setting(subject: Subject) -> Iterator[Block]:
    """The class, and in an appendix its rows."""
    H = subject.hypotheses
    m, shape = f"$m = {len(H):,}$", f"$n = {H.coordinates:,}$ and $k = {H.alphabet_size:,}$"
    opening = (
        f"Each of the {m} rows gives a list of labels below $k$ at each of $n$ coordinates, with {shape}."
        if subject.has_lists
        else f"The class $H ⊆ [k]^{{n}}$ has {m} {'row' if len(H) == 1 else 'rows'}, with {shape}."
    )
    if subject.has_sets:
        opening += f" {sets.SETTING}"
    opening += " Rows, coordinates, labels and claims are numbered from 0."
    if subject.chosen and not subject.limits.brief:
        opening += " Only the claims that were chosen from the certificate are shown and used."
    rows = keys.rows(subject) if subject.limits.brief else []
    if subject.limits.brief and not rows:
        opening += " The rows are too many to print, and are in the certificate."
    yield from (Paragraph(opening), *rows)


def _dimensions(subject: Subject) -> dict[tuple[Dimension, int | None], list[int]]:
    """Each dimension that is bounded, with its list size, and the claims that bound it."""
    found: dict[tuple[Dimension, int | None], list[int]] = {}
    for i, claim in subject.claims.items():
        if dimension := KINDS[claim["kind"]].dimension:
            found.setdefault((dimension, claim.get("list_size")), []).append(i)
    return found


def _name(subject: Subject, dimension: Dimension, ell: int | None) -> str:
    return "the VC dimension" if subject.has_sets and ell == 1 else dimension.name(ell)


def _settled(subject: Subject, dimension: Dimension, ell: int | None) -> tuple[str, str | None]:
    """What the dimension is proved to be, and what is left open."""
    name, (lower, upper) = _name(subject, dimension, ell), subject.interval(dimension.family, ell)
    most = None if subject.has_lists and dimension.repeats_points else subject.hypotheses.coordinates
    if (lower or 0) in (upper, most):
        return f"exactly {lower or 0}", None
    if upper is None:
        return f"at least {lower}", f"No claim here bounds {name} from above: it may be larger than {lower}."
    if lower is None:
        return f"at most {upper}", f"No claim here bounds {name} from below: it may be smaller than {upper}."
    return f"at least {lower} and at most {upper}", sentence(f"{name} is not settled")


def _by(indices: list[int]) -> str:
    *others, last = sorted(indices)
    return f"(claims {', '.join(map(str, others))} and {last})" if others else f"(claim {last})"
