"""The claims `none` and `largest`, which are about every class in [k]^n."""

from collections.abc import Callable, Iterator
from typing import Any

from certify.model.classes import HypothesisClass
from certify.report.document import Block, Paragraph
from certify.report.names import Names
from certify.report.sections import keys
from certify.report.sections.terms import PAPER
from certify.report.subject import Claim, Subject
from certify.support.text import counted

_BY_BOUNDS = (
    "These facts hold for every class. The Natarajan dimension is at most the DS dimension, since a cube is "
    "a pseudo-cube, and equal to it if $k ≤ ℓ + 1$, when every pseudo-cube is a cube. The DS dimension is at "
    "most the exponential one, since a pseudo-cube on $s$ coordinates has at least $(ℓ + 1)^{s}$ patterns. "
    "It is at most the graph dimension: from any of those patterns as pivot, one step in each of some "
    "directions reaches a pattern that differs from it exactly there. Every dimension is at most $n$. The "
    "size is at most $∑_{i ≤ d} C(n, i) (k - λ)^{i} λ^{n - i}$, where $d$ bounds the DS dimension and $λ$ is "
    f"the smaller of $ℓ$ and $k$ (Theorem 2.1 of the paper {PAPER}). Together they put a lower bound among "
    "the conditions above an upper bound on the same quantity."
)


def bounds(claim: Claim) -> Iterator[Claim]:
    """Each condition on a dimension, as the claim that a class would meet it with."""
    for side in ("most", "least"):
        for measure, value in claim[f"at_{side}"].items():
            if measure != "size":
                sizes = {} if measure == "graph" else {"list_size": claim["list_size"]}
                yield {"kind": f"{measure}-at-{side}", **sizes, "value": value}


def conditions(claim: Claim, statement: Callable[[Claim], str]) -> str:
    """The conditions as a relative clause, or nothing if there are none."""
    parts = list(map(statement, bounds(claim)))
    for side in ("most", "least"):
        if "size" in claim[f"at_{side}"]:
            parts.append(f"the size is at {side} {claim[f'at_{side}']['size']:,}")
    return f" for which {' and '.join(parts)}" if parts else ""


def no_class(_: Subject, claim: Claim) -> list[Block]:
    return [Paragraph(_refutation(claim, claim["proof"]))]


def largest(subject: Subject, claim: Claim, explain: Callable[[Subject, Claim], list[Block]]) -> list[Block]:
    """`explain` gives the statement and proof of a claim about the class that attains the size."""
    proof, size = claim["proof"], claim["value"]
    H = HypothesisClass.from_labels(proof["rows"], subject.about.alphabet_size)
    witness = Subject(H, {}, Names(None, None), subject.limits)
    rows = keys.rows(witness)
    where = "below" if rows else "in the certificate"
    blocks: list[Block] = [Paragraph(f"Let $H$ be the class of the {counted(size, 'row')} {where}."), *rows]
    for bound in bounds(claim):
        blocks += explain(witness, bound | {"proof": proof["conditions"][bound["kind"]]})
    larger = f"It remains to rule out a class that meets the conditions and has at least {size + 1:,} rows."
    return [*blocks, Paragraph(f"{larger} {_refutation(claim, proof['none'])}")]


def _refutation(claim: Claim, proof: dict[str, Any]) -> str:
    if proof.get("method") == "bounds":
        return f"Let $ℓ = {claim['list_size']}$. {_BY_BOUNDS}"
    return (
        "This part rests wholly on the certificate. From the conditions, the checker builds a propositional "
        "formula with a variable for each word of $[k]^{n}$. It is satisfiable if any class meets them, as "
        "the definition of the certificate format proves. The checker then confirmed, one by one, the "
        f"{counted(len(proof['steps']), 'step')} of a proof that it is not."
    )
