"""The methods that prove that no class meets some conditions."""

from collections.abc import Iterator
from dataclasses import replace

from checker.claims.spaces.bounds import check_bounds
from checker.claims.spaces.cases import refutations
from checker.claims.spaces.conditions import Conditions
from checker.claims.spaces.counts import Lemma, read_counts
from checker.claims.spaces.formula import build
from checker.claims.spaces.refutation import Refutation
from checker.claims.spaces.space import Box
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, method_of, proof_of, record


def no_class(conditions: Conditions, proof: Json, work: Work) -> Iterator[Refutation]:
    """Check all of a proof but its refutations, and yield those."""
    lemmas: list[Lemma] = []
    if method_of({"proof": proof}) == "lemmas":
        proof_of({"proof": proof}, {"lemmas", "proof"}, "lemmas")
        for entry in items(proof["lemmas"], "lemmas", least=1):
            place = f"lemma {len(lemmas)}: "
            try:
                lemma = read_lemma(entry, conditions.space.n)
                larger = Conditions(lemma.space, conditions.ell, conditions.upper, least_rows=lemma.value + 1)
                for refutation in from_lemmas(larger, entry["proof"], lemmas, work):
                    yield replace(refutation, place=place)
            except Rejected as error:
                raise Rejected(f"{place}{error}") from None
            lemmas.append(lemma)  # only now, so that no lemma can use itself
        proof = proof["proof"]
    yield from from_lemmas(conditions, proof, lemmas, work)


def read_lemma(entry: Json, n: int) -> Lemma:
    """A lemma is about a box on the claim's coordinates, with no required word."""
    record(entry, "it", {"space", "value", "proof"})
    record(entry["space"], "its space", {"kind", "alphabets"}, ("allowed",))
    require(entry["space"]["kind"] == "box", "its space must be a box, not {}", entry["space"]["kind"])
    box = Box(entry["space"])
    require(box.n == n, "its space has {} coordinates, and the claim's has {}", box.n, n)
    return Lemma(box, integer(entry["value"], "its value", 1))


def from_lemmas(conditions: Conditions, proof: Json, lemmas: list[Lemma], work: Work) -> Iterator[Refutation]:
    """A proof by any method but `lemmas`. Its counts may use the lemmas that are given."""
    claim = {"proof": proof}
    method = method_of(claim)
    require(method != "lemmas", "lemmas cannot have lemmas of their own")
    if method == "bounds":
        proof_of(claim, set(), method)
        check_bounds(conditions, work)
    elif method == "counts":
        counts = read_counts(proof_of(claim, {"counts"}, method)["counts"], conditions, lemmas, work)
        require(any(entry.leave_no_size() for entry in counts), "the counts leave every slice some size")
    elif method == "cases":
        proof_of(claim, {"counts", "symmetries", "tree"}, method)
        counts = read_counts(proof["counts"], conditions, lemmas, work)
        yield from refutations(
            build(conditions, counts, proof["symmetries"], work), conditions, proof["tree"]
        )
    else:  # `proof_of` stops at a method that is unknown
        leaf = proof_of(claim, {"forbidden", "steps"}) | {"listed": []}
        yield from refutations(build(conditions, [], [], work), conditions, leaf)
