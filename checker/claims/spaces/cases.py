"""A tree of cases: the clauses that each of its leaves has to refute."""

import re
from collections.abc import Iterator

from checker.claims.spaces.conditions import Conditions, read_value
from checker.claims.spaces.gadgets import Clause, negated, numbering
from checker.claims.spaces.refutation import Refutation
from checker.claims.spaces.variables import ClassFormula, H
from checker.core.compute.counting import neighbour_counts
from checker.core.syntax.classes import HypothesisClass
from checker.core.syntax.errors import require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import increasing, integer, items, record, string


def refutations(F: ClassFormula, conditions: Conditions, tree: Json) -> Iterator[Refutation]:
    """If every one of these holds, then no class that meets the conditions satisfies the formula."""
    number = numbering(F.clauses)

    def numbered(clauses: list[Clause]) -> list[Clause]:
        return [tuple(map(number.__getitem__, clause)) for clause in clauses]

    formula, variables = numbered(F.clauses), len(number) // 2
    for leaf, case in leaves(tree, variables, []):
        F.work.spend(len(formula))
        own = [forbid(entry, F, conditions) for entry in items(leaf["forbidden"], "forbidden")]
        own += [rule_out(entry, F, conditions) for entry in items(leaf["listed"], "listed")]
        yield Refutation(formula + numbered(own) + case, variables, leaf.get("steps"), part_of(leaf))


def leaves(tree: Json, variables: int, case: list[Clause]) -> Iterator[tuple[Json, list[Clause]]]:
    """Each leaf, with the unit clauses of its case. Every assignment lies in one of these cases."""
    if type(tree) is not list:
        source = "part" if type(tree) is dict and "part" in tree else "steps"
        yield record(tree, "a leaf", {"forbidden", "listed", source}), case
        return
    require(len(tree) == 3, "a split must be [variable, yes, no], not {}", tree)
    literal = 2 * integer(tree[0], "the variable of a split", 0, variables - 1)
    yield from leaves(tree[1], variables, [*case, (literal,)])
    yield from leaves(tree[2], variables, [*case, (negated(literal),)])


def part_of(leaf: Json) -> str | None:
    """The name of a leaf's part, which cannot lead outside the folder of parts."""
    if "part" not in leaf:
        return None
    name = string(leaf["part"], "a part's name")
    plain = re.fullmatch("[a-z0-9-]{1,64}", name) is not None
    require(plain, "a part's name must be 1 to 64 of a to z, 0 to 9 and -, not {}", name)
    return name


def forbid(entry: Json, F: ClassFormula, conditions: Conditions) -> Clause:
    """H shows no (ℓ+1)-pseudo-cube on one coordinate more than a bound on its ℓ-DS dimension allows."""
    bounds = [bound for bound in conditions.upper if bound.measure.name == "ds"]
    require(len(bounds) > 0, "nothing is forbidden without an upper bound on ds")
    shaped = type(entry) is list and len(entry) == 2
    require(shaped, "an entry of forbidden must be [coordinates, patterns], not {}", entry)
    S = increasing(entry[0], "the forbidden coordinates", F.n)
    list_sizes = [bound.ell for bound in bounds if bound.value + 1 == len(S)]
    message = "a forbidden pseudo-cube must have {} coordinates, not {}"
    require(len(list_sizes) > 0, message, bounds[0].value + 1, entry[0])

    table = {"alphabet_size": conditions.space.k, "coordinates": len(S), "rows": entry[1]}
    patterns = list(map(tuple, HypothesisClass(table).rows))
    for i, j in enumerate(S):
        fewest = min(neighbour_counts(patterns, i, F.work))
        message = "the forbidden set {} is no pseudo-cube: a member has {} neighbours in direction {}"
        require(fewest >= min(list_sizes), message, entry[1], fewest, j)
    for p in patterns:
        require(("seen", H, S, p) in F.names, "no word of the space shows the pattern {}", list(p))
    return tuple(negated(F.variable("seen", H, S, p)) for p in patterns)


def rule_out(entry: Json, F: ClassFormula, conditions: Conditions) -> Clause:
    """H holds no class whose measure is too high, and lies within none whose measure is too low."""
    shaped = type(entry) is list and len(entry) == 4
    require(shaped, "an entry of listed must be [key, value, words, proof], not {}", entry)
    named = conditions.by_name()
    require(string(entry[0], "a listed class's key") in named, "the claim has no bound {}", entry[0])
    bound, side = named[entry[0]]
    value = read_value(bound.measure, entry[1], "a listed class's value")
    words = [F.words[u] for u in increasing(entry[2], "the listed words", len(F.words), least=1)]
    F.work.spend(len(F.words) + len(words) * F.n)
    table = conditions.space.table(list(map(list, words)))

    if side == "at-most":
        require(value > bound.value, "the listed value {} is not above the bound {}", value, bound.value)
        bound.check(table, "at-least", value, entry[3], F.work)
        return tuple(negated(F.variable("in", H, word)) for word in words)
    require(value < bound.value, "the listed value {} is not below the bound {}", value, bound.value)
    bound.check(table, "at-most", value, entry[3], F.work)
    inside = set(words)
    return tuple(literal for word, literal in F.members(H).items() if word not in inside)
