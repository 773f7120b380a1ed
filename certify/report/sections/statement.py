"""What a certificate proves, and what it does not."""

import re
from collections.abc import Iterator

from certify.report import figures
from certify.report.document import Block, Items, Paragraph, Section, Table
from certify.report.sections import bound
from certify.report.subject import Claim, Subject
from certify.support.text import counted
from checker.words import claim_in_words


def in_words(claim: Claim) -> str:
    """The checker's own sentence for a claim, with its powers set as mathematics."""
    return re.sub(r"(x|[0-9]+)\^([0-9]+)", r"$\1^{\2}$", claim_in_words(claim))


def title(subject: Subject) -> str:
    H, noun = subject.hypotheses, "list predictor" if subject.has_lists else "row"
    return f"A class of {counted(len(H), noun)} on {counted(H.coordinates, 'coordinate')}"


def statement(subject: Subject) -> Section:
    H, dimensions = subject.hypotheses, list(_dimensions(subject))
    sizes = [] if subject.has_lists else subject.list_sizes()
    proved = [line for exact, line in dimensions if exact]
    proved += [line for ell in sizes for line in bound.consequences(subject, ell)]
    gaps = [line for exact, line in dimensions if not exact]
    gaps += [line for ell in sizes for line in bound.gaps(subject, ell)]
    if H.coordinate_names or H.label_names:
        gaps.append("The names of coordinates and labels are not certified.")
    m, shape = f"$m = {len(H):,}$", f"$n = {H.coordinates:,}$ and $k = {H.alphabet_size:,}$"
    opening = (
        f"Each of the {m} rows gives a list of labels below $k$ at each of $n$ coordinates, with {shape}."
        if subject.has_lists
        else f"The class $H ⊆ [k]^{{n}}$ has size {m}, with {shape}."
    )
    claims = [[str(i), claim["kind"], in_words(claim)] for i, claim in enumerate(subject.claims)]
    blocks: list[Block] = [
        Paragraph(
            f"{opening} Rows, coordinates, labels and claims are numbered from 0. Theorems and sections are "
            "those of the paper An Optimal Sauer Lemma Over $k$-ary Alphabets."
        ),
        Table(["Claim", "Kind", "Says that"], claims),
        *([Items("What follows", proved)] if proved else []),
        *([Items("What is not proved", gaps, gap=True)] if gaps else []),
        *(bars for ell in sizes for bars in bound.bars(subject, ell)),
    ]
    if (
        H.coordinates == 2 and not subject.has_lists and not subject.of_kind("sauer")
    ):  # else the peeling has it
        blocks += filter(None, [figures.bipartite(subject, range(len(H)), (0, 1))])
    return Section("Statement", blocks)


def _dimensions(subject: Subject) -> Iterator[tuple[bool, str]]:
    """For each dimension that a claim bounds, whether it is settled, and a sentence that says how far."""
    found = {
        (match[1], claim.get("list_size")): in_words(claim).rsplit(" is at ", 1)[0]
        for claim in subject.claims
        if (match := re.fullmatch("(.*)-at-(least|most)", claim["kind"]))
    }
    for (family, ell), name in found.items():
        lower, upper = subject.interval(family, ell)
        # Only a list class's graph dimension, which may repeat a point, can pass n.
        most = None if subject.has_lists and family == "graph" else subject.hypotheses.coordinates
        if (lower or 0) in (upper, most):
            yield True, f"T{name[1:]} is exactly {lower or 0}."
        elif upper is None:
            yield False, f"No claim bounds {name} from above: it may be larger than {lower}."
        elif lower is None:
            yield False, f"No claim bounds {name} from below: it may be smaller than {upper}."
        else:
            yield False, f"T{name[1:]} is not settled: it is from {lower} to {upper}."
