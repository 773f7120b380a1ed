"""The shapes that the format is made of. Each reader returns its value, or rejects the file.

Types are compared exactly, since to Python `true` is the integer 1.
"""

from itertools import pairwise

from checker.core.syntax.errors import Undecided, rejection, require
from checker.core.syntax.parsing import Json

LARGEST = 2**53 - 1


def record(value: Json, what: str, keys: set[str], optional: tuple[str, ...] = ()) -> Json:
    """An object with all of these keys, and no others but the optional ones."""
    require(type(value) is dict, what + " must be an object, not {}", value)
    if value.keys() == keys or value.keys() - optional == keys:
        return value
    missing, unknown = sorted(keys - value.keys()), sorted(value.keys() - keys - set(optional))
    raise rejection(what + " has missing keys {} and unknown keys {}", missing, unknown)


def integer(value: Json, what: str, least: int = 0, most: int = LARGEST) -> int:
    """An integer from `least` to `most`, both included."""
    if type(value) is int and least <= value <= most:
        return value
    raise rejection(what + " must be an integer from {} to {}, not {}", least, most, value)


def string(value: Json, what: str) -> str:
    if type(value) is str:
        return value
    raise rejection(what + " must be a string, not {}", value)


def items(value: Json, what: str, least: int = 0) -> Json:
    """A list of `least` or more items."""
    if type(value) is list and len(value) >= least:
        return value
    raise rejection(what + " must be a list of {} or more items, not {}", least, value)


def increasing(value: Json, what: str, below: int, least: int = 0) -> tuple[int, ...]:
    """A strictly increasing list of `least` or more integers, each less than `below`."""
    result = tuple(integer(item, "each of " + what, 0, below - 1) for item in items(value, what, least))
    require(all(a < b for a, b in pairwise(result)), what + " must be strictly increasing, not {}", value)
    return result


def method_of(claim: Json) -> Json:
    """The `method` of a claim's proof as it is written, or None."""
    proof = claim.get("proof")
    return proof.get("method") if type(proof) is dict else None


def proof_of(claim: Json, keys: set[str], method: str | None = None) -> Json:
    """A claim's proof, with these keys beside `method`. One by another method is left unread."""
    proof = claim["proof"]
    if type(proof) is dict and "method" in proof and string(proof["method"], "method") != method:
        raise Undecided(f"unknown proof method {proof['method'][:80]!r}")
    return record(proof, "the proof", keys if method is None else {"method", *keys})


def list_size_and_value(claim: Json, most: int = LARGEST) -> tuple[int, int]:
    """The statement of a claim that bounds a dimension at some list size."""
    record(claim, "the claim", {"kind", "list_size", "value", "proof"})
    return integer(claim["list_size"], "list_size", 1), integer(claim["value"], "value", 0, most)


def witness_coordinates(proof: Json, n: int, value: int) -> tuple[int, ...]:
    """The `coordinates` of a lower bound's proof: exactly `value` of them, strictly increasing."""
    chosen = increasing(proof["coordinates"], "the coordinates", n)
    require(len(chosen) == value, "the witness has {} coordinates, but the value is {}", len(chosen), value)
    return chosen
