"""The claims about all the classes in a space."""

from collections.abc import Callable, Iterator
from typing import Any

from certify.measures.table import measures_of_labels
from certify.model.classes import HypothesisClass
from certify.model.spaces import Space
from certify.report.document import Block, Paragraph
from certify.report.names import Names
from certify.report.sections import keys
from certify.report.sections.terms import PAPER
from certify.report.subject import Cells, Claim, Subject, listed
from certify.support.text import counted

Explain = Callable[[Subject, Claim], list[Block]]

_BY_BOUNDS = (
    "These facts hold for every class. The Natarajan dimension is at most the DS dimension, since a cube is "
    "a pseudo-cube. The DS dimension is at most the exponential, graph and Littlestone dimensions, and at "
    "most a multiple of the Natarajan dimension that depends only on $ℓ$ and $k$. Every measure is at most "
    "$n$. If $d$ bounds the DS dimension, then the size is at most the number of words of the box that have "
    f"at most $d$ labels of $ℓ$ or more, which for $[k]^{{n}}$ is Theorem 2.1 of the paper {PAPER}. The "
    "project's page of results proves the rest. Together they put a lower bound among the conditions above "
    "an upper bound on the same quantity."
)
_BY_COUNTS = (
    "Removing rows keeps every upper bound. So the lemmas limit how many rows a class has with each label "
    "at a coordinate, and how many it has without it."
)
_BY_FORMULA = (
    "From the conditions, the checker builds a propositional formula with a variable for each word of the "
    "space. It is satisfiable if any class meets them, as the definition of the certificate format proves."
)


def box(space: Space) -> str:
    """The box of a space, as a formula."""
    if len(set(space.alphabets or ())) <= 1:
        return f"$[{space.alphabet_size}]^{{{space.coordinates}}}$"
    return " $×$ ".join(f"$[{k}]$" for k in space.sides)


def where(space: Space) -> str:
    """What follows "class" in a statement, so that no statement can be read without its space."""
    limits = []
    if space.allowed:
        limits.append(f"within the {counted(len(space.allowed), 'allowed word')}")
    if space.required:
        limits.append(f"holding the {counted(len(space.required), 'required word')}")
    return f"in {box(space)}" + (f", {' and '.join(limits)}," if limits else "")


def setting(subject: Subject, space: Space) -> Iterator[Block]:
    yield Paragraph(
        f"A class $H$ is any non-empty set of words {where(space).rstrip(',')}, where $[k]$ stands for the "
        f"labels 0 to $k - 1$. So there are $n = {space.coordinates:,}$ coordinates. Rows, coordinates, "
        "labels and claims are numbered from 0."
    )
    for heading, words in ("Allowed words", space.allowed), ("Required words", space.required):
        if words:
            yield from subject.table([heading], ([_word(word)] for word in words), len(words))


def _word(word: Any) -> tuple[Any, ...]:
    return "(", *listed(word, lambda label: (str(label),)), ")"


def bounds(claim: Claim) -> Iterator[tuple[str, Claim]]:
    """Each condition on a measure, by its name in a proof, as the claim that a class would meet it with."""
    for side in ("most", "least"):
        for key, value in claim[f"at_{side}"].items():
            name, _, own = key.partition("@")
            if name != "size":
                bound = measures_of_labels()[name].claim(
                    f"at-{side}", int(own or claim["list_size"]), value, {}
                )
                yield f"{key}-at-{side}", bound


def conditions(claim: Claim, statement: Callable[[Claim], str]) -> str:
    """The conditions as a relative clause, or nothing if there are none."""
    parts = [statement(bound) for _, bound in bounds(claim)]
    for side in ("most", "least"):
        if "size" in claim[f"at_{side}"]:
            parts.append(f"the size is at {side} {claim[f'at_{side}']['size']:,}")
    return f" for which {' and '.join(parts)}" if parts else ""


def no_class(subject: Subject, claim: Claim) -> list[Block]:
    return _refutation(subject, claim["proof"])


def some_class(subject: Subject, claim: Claim, explain: Explain) -> list[Block]:
    """`explain` gives the statement and proof of a claim about the class that meets the conditions."""
    proof = claim["proof"]
    H = HypothesisClass.from_labels(proof["rows"], subject.about.alphabet_size)
    witness = Subject(H, {}, Names(None, None), subject.limits)
    rows = keys.rows(witness)
    place = "below" if rows else "in the certificate"
    blocks: list[Block] = [Paragraph(f"Let $H$ be the class of the {counted(len(H), 'row')} {place}."), *rows]
    for name, bound in bounds(claim):
        blocks += explain(witness, bound | {"proof": proof["conditions"][name]})
    return blocks


def best_class(subject: Subject, claim: Claim, explain: Explain) -> list[Block]:
    size = claim["value"]
    beyond = f"at least {size + 1:,}" if claim["kind"] == "largest" else f"at most {size - 1:,}"
    rest = Paragraph(f"It remains to rule out a class that meets the conditions and has {beyond} rows.")
    return [*some_class(subject, claim, explain), rest, *_refutation(subject, claim["proof"]["none"])]


def census_statement(claim: Claim, place: str) -> str:
    count = counted(len(claim["classes"]), "maximum class", "maximum classes")
    return (
        f"up to symmetry, the {claim['list_size']}-DS dimension {claim['degree']} has exactly {count} {place}"
    )


def census(subject: Subject, claim: Claim) -> list[Block]:
    classes, proof = claim["classes"], claim["proof"]
    lines: Iterator[Cells] = ([str(i), listed(rows, _word)] for i, rows in enumerate(classes))
    text = (
        "This rests wholly on the certificate. The checker confirmed that each class below is maximum, and "
        "that no two are isomorphic. It then built a propositional formula that is satisfied by some image "
        "of every maximum class, and added a clause against each of "
        f"{counted(len(proof['copies']), 'image')} of the classes below. {_refuted(proof['tree'])}"
    )
    return [Paragraph(text), *subject.table(["Class", "Its rows"], lines, len(classes))]


def _refutation(subject: Subject, proof: dict[str, Any]) -> list[Block]:
    if proof.get("method") != "lemmas":
        return [Paragraph(_argument(proof))]
    text = (
        "The proof is by induction over smaller boxes. Each lemma below gives the most rows that a class in "
        "its box can have under the same upper bounds, and the checker confirmed each with the help of those "
        "before it."
    )
    lines: Iterator[Cells] = (
        [str(i), box(Space.from_json(lemma["space"])), f"{lemma['value']:,}"]
        for i, lemma in enumerate(proof["lemmas"])
    )
    table = subject.table(["Lemma", "Box", "Most rows"], lines, len(proof["lemmas"]))
    return [Paragraph(text), *table, Paragraph(_argument(proof["proof"]))]


def _argument(proof: dict[str, Any]) -> str:
    if proof.get("method") == "bounds":
        return _BY_BOUNDS
    if proof.get("method") == "counts":
        return f"{_BY_COUNTS} The checker confirmed that these limits leave a class no size."
    counts = f"{_BY_COUNTS} " if proof.get("counts") else ""
    refuted = _refuted(proof.get("tree", proof))
    return f"{counts}This part rests wholly on the certificate. {_BY_FORMULA} {refuted}"


def _refuted(tree: Any) -> str:
    if isinstance(tree, dict) and "steps" in tree:
        steps = counted(len(tree["steps"]), "step")
        return f"The checker then confirmed, one by one, the {steps} of a proof that it is not satisfiable."
    return (
        f"The checker then confirmed a proof, in {counted(_cases(tree), 'case')}, that it is not satisfiable."
    )


def _cases(tree: Any) -> int:
    return 1 if isinstance(tree, dict) else _cases(tree[1]) + _cases(tree[2])
