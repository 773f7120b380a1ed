"""What follows from the conditions with no search: the method `bounds` of docs/spaces.md."""

from certify.extremal.question import Question, Value
from certify.model.bounds import box_bound, ds_bound, gap_factor
from certify.model.spaces import Space
from certify.support.parameters import LARGEST_INTEGER

COUNTLESS = LARGEST_INTEGER + 1  # stands for every number of rows that a certificate cannot name
_BITS = COUNTLESS.bit_length()
# The format fixes which inequalities a checker knows, so these are not read from the measures' records.
_ABOVE_DS = ("exponential", "graph", "littlestone")


def is_contradictory(question: Question) -> bool:
    """Whether the method `bounds` proves that there is no such class."""
    if fewest_rows(question) > most_rows(question):
        return True
    for bound in question.lower:
        for ell in [bound.list_size] if bound.measure.takes_list_size else list_sizes(question):
            if bound.value > ceiling(question, bound.name, ell):
                return True
    return False


def list_sizes(question: Question) -> list[int]:
    return sorted({question.list_size, *(bound.list_size for bound in question.bounds)})


def fewest_rows(question: Question) -> int:
    return max(question.least_rows or 1, len(question.space.required))


def most_rows(question: Question) -> int:
    space = question.space
    limits = [size_bound(space, ell, int(ceiling(question, "ds", ell))) for ell in list_sizes(question)]
    limits += [] if space.allowed is None else [len(space.allowed)]
    return min(limits + ([] if question.most_rows is None else [question.most_rows]))


def ceiling(question: Question, name: str, list_size: int) -> Value:
    """The greatest value that the upper bounds leave to a measure at this list size."""

    def given(name: str) -> Value:
        bounds = (b for b in question.upper if b.name == name)
        values = [b.value for b in bounds if b.list_size == list_size or not b.measure.takes_list_size]
        return min(values, default=question.space.coordinates)

    if name not in ("natarajan", "ds"):
        return given(name)
    k, natarajan = question.space.alphabet_size, given("natarajan")
    ds = min(given("ds"), gap_factor(list_size, k) * natarajan, *map(given, _ABOVE_DS))  # statement G
    if natarajan <= 1:  # statement B
        ds = min(ds, max(k - list_size, 0))
    return min(ds, given(name))


def size_bound(space: Space, list_size: int, d: int) -> int:
    """The most rows with ℓ-DS dimension d in the space's box, or COUNTLESS if that is less.

    This is statement I, which for [k]^n is Theorem 2.1. It is quick for any n and k.
    """
    n, k, d = space.coordinates, space.alphabet_size, min(d, _BITS)  # each dimension doubles the bound
    wide = n * (k > 1) if space.alphabets is None else n - space.alphabets.count(1)
    if list_size > 1 and wide >= _BITS:
        return COUNTLESS
    if space.alphabets is None:
        return min(ds_bound(n, k, list_size, d), COUNTLESS)
    return min(box_bound(space.alphabets, list_size, d), COUNTLESS)
