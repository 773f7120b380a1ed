"""The description of a measure. The commands, `profile`, reports, recipes and `find` read nothing else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from certify.dimensions.prover import Bounds, Effort, Proof, Prover
from certify.measures.inequalities import Inequality, Ranges
from certify.model.certificate import Claim


class AtMost(NamedTuple):
    """The measure named `smaller` never exceeds the one named `larger`, at one list size.

    `profile` prints it with its `source`, if it has one. `applies` takes k and ℓ.
    """

    smaller: str
    larger: str
    source: str | None = None
    applies: Callable[[int, int], bool] = lambda alphabet_size, list_size: True


@dataclass(frozen=True, eq=False)
class Measure:
    """A number that depends on a class, and perhaps on a list size ℓ, and never grows when rows are removed.

    Attributes
    ----------
    name
        As in `--kind` and in the bounds of `find`.
    title
        Its name within a sentence. It holds `{list_size}` exactly if the measure depends on ℓ.
    symbol
        Its name in an inequality.
    prover
        Makes the search, from a class and ℓ. A certificate holds the class in the form in which it is given.
    report
        Where its `certify.report.explained.Explained` is, as "module:name". The reports and the encodings
        lie in layers above this one, so a record names its parts there and does not import them.
    encoding
        Where its clauses for `find` are, as "module:name". None if `find` is to use its proofs alone.
    order
        How it compares with other measures.
    inequalities
        Any further lines of `profile`, from the class, ℓ and the bounds on every measure, by name.
    family
        Its claims are FAMILY-at-least and FAMILY-at-most. The default is its name.
    for_lists
        Whether it is about a class of list predictors, and not one of single labels.
    for_sets
        Whether a certificate that holds a family as its sets can have its claims.
    is_dimension
        Whether `dimension` and `profile` offer it. If not, it is only a bound in `find`.
    is_fractional
        Whether its values are fractions, which a claim writes as a string such as "3/2".
    """

    name: str
    title: str
    symbol: str
    prover: Callable[[Any, int], Prover]
    report: str
    encoding: str | None = None
    order: tuple[AtMost, ...] = ()
    inequalities: Callable[[Any, int, Ranges], Iterable[Inequality]] = lambda H, list_size, found: ()
    family: str = ""
    for_lists: bool = False
    for_sets: bool = False
    is_dimension: bool = True
    is_fractional: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "family", self.family or self.name)

    @property
    def takes_list_size(self) -> bool:
        return "{list_size}" in self.title

    def heading(self, list_size: int) -> str:
        """The title at the start of a line, such as "2-DS dimension" or "Graph dimension"."""
        title = self.title.format(list_size=list_size)
        return title[0].upper() + title[1:]

    def claim(self, side: str, list_size: int, value: int, proof: Proof) -> Claim:
        """`side` is "at-least" or "at-most"."""
        size = {"list_size": list_size} if self.takes_list_size else {}
        written = str(value) if self.is_fractional else value
        return {"kind": f"{self.family}-{side}", **size, "value": written, "proof": proof}

    def claims(self, prover: Prover, list_size: int, bounds: Bounds) -> list[Claim]:
        """The claim of the lower bound, and that of the upper bound if the search has proved it."""
        claims = [self.claim("at-least", list_size, bounds.lower, prover.proof(bounds.example))]
        if bounds.refutation is not None:
            claims.append(self.claim("at-most", list_size, bounds.upper, bounds.refutation))
        return claims

    def at_least(self, H: Any, list_size: int, value: int, effort: Effort) -> Claim | None:
        """The claim that this measure of H is `value` or more, or None if that is false."""
        prover = self.prover(H, list_size)
        example = prover.reach(value, effort)
        return None if example is None else self.claim("at-least", list_size, value, prover.proof(example))

    def at_most(self, H: Any, list_size: int, value: int, effort: Effort) -> Claim | None:
        """The claim that this measure of H is `value` or less, or None if that is false."""
        proof = self.prover(H, list_size).refute(value, effort)
        return None if proof is None else self.claim("at-most", list_size, value, proof)
