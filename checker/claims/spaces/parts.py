"""A refutation in a file of its own, written in binary LRAT."""

import os
import re
import stat
from functools import cache

from checker.claims.spaces.gadgets import Clause
from checker.claims.spaces.refutation import Refutation, propagate
from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected, Undecided, rejection, require
from checker.core.syntax.limits import WORK_PER_BYTE, within_file_size

# In its shortest form no number but 0 has a zero byte, so those bytes end the lists.
_LINE = re.compile(rb"a([^\0]+)\0([^\0]*)\0|d([^\0]*)\0")
_NUMBER = re.compile(rb"[\x80-\xff]*[\x01-\x7f]|[\x80-\xff]+")
_CACHED = 2**20  # numbers: a part uses the same ones over and over


def check_part(refutation: Refutation, folder: str | None, work_limit: float) -> None:
    """The refutation's part holds. It may take as much more work as a certificate of its size."""
    try:
        data = read_part(folder, refutation.part)
        replay_binary(
            refutation.clauses, refutation.variables, data, Work(work_limit + WORK_PER_BYTE * len(data))
        )
    except (Rejected, Undecided) as error:
        raise type(error)(f"part '{refutation.part}': {error}") from None


def read_part(folder: str | None, name: str | None) -> bytes:
    if folder is None:
        raise Undecided("the certificate is not in a file, so its parts cannot be found")
    path = os.path.join(folder, f"{name}.lrat")
    try:
        status = os.lstat(path)
        if not stat.S_ISREG(status.st_mode):  # a link could lead outside the folder, and a pipe may never end
            raise Undecided("it is not a regular file")
        within_file_size(status.st_size)
        with open(path, "rb") as file:
            return file.read(status.st_size)
    except OSError as error:
        raise Undecided(f"cannot read {path}: {error.strerror}") from None


def replay_binary(formula: list[Clause], variables: int, data: bytes, work: Work) -> None:
    """Each added clause follows from those that are present, and the file ends with the empty one."""
    clauses, newest, longest = dict(enumerate(formula, 1)), len(formula), max(map(len, formula))
    as_clause_number, as_literal = cache(clause_number), cache(lambda code: literal(code, variables))
    position = 0
    while line := _LINE.match(data, position):
        position = line.end()
        added, hinted, deleted = line.groups()
        if as_clause_number.cache_info().currsize > _CACHED:
            as_clause_number.cache_clear()
        if deleted is not None:
            for number in map(as_clause_number, _NUMBER.findall(deleted)):
                clauses.pop(number, None)
            continue
        first, *others = _NUMBER.findall(added)
        number, clause = clause_number(first), tuple(map(as_literal, others))
        require(number > newest, "the clause number {} is not above {}", number, newest)
        require(len({x // 2 for x in clause}) == len(clause), "step {} repeats a variable", number)
        hints = list(map(as_clause_number, _NUMBER.findall(hinted)))
        work.spend(len(hints) * longest)
        propagate(clause, hints, clauses, number)
        if not clause:
            require(position == len(data), "{} bytes follow the empty clause", len(data) - position)
            return
        clauses[number], newest, longest = clause, number, max(longest, len(clause))
    raise rejection("there is no empty clause: the lines stop at byte {} of {}", position, len(data))


def decoded(code: bytes) -> int:
    """Seven bits to a byte, the lowest first. The top bit says that more follow."""
    require(len(code) <= 5 and code[-1] < 0x80, "a number is too long, or not in its shortest form")
    value = sum((byte & 0x7F) << 7 * i for i, byte in enumerate(code))
    require(value < 2**32, "the number {} is not below 2^32", value)
    return value


def clause_number(code: bytes) -> int:
    number, negative = divmod(decoded(code), 2)
    require(not negative, "the clause number -{} is not positive", number)
    return number


def literal(code: bytes, variables: int) -> int:
    """The file numbers its variables from 1, so each of its literals is 2 more than ours."""
    value = decoded(code)
    require(
        2 <= value < 2 * variables + 2, "variable {} is not among the formula's {}", value // 2, variables
    )
    return value - 2
