"""Each limit at its value and one above. test_processes.py tries them under caps on memory and time."""

import io
import math
from contextlib import nullcontext

import pytest

import checker
from checker.core.compute.work import Work
from checker.core.syntax import limits
from checker.core.syntax.errors import Undecided
from tests.checker.core.building import (
    LARGEST,
    at_least,
    certificate,
    changed,
    check,
    constant,
    corner,
    encoded,
    rejected,
    sauer,
    undecided,
    verified,
)


@pytest.mark.parametrize("size", [2**20, 3 * 2**20])
def test_file_size(monkeypatch, tmp_path, size):
    monkeypatch.setattr(limits, "FILE_BYTES", size)
    path = tmp_path / "padded.json"
    path.write_bytes(encoded(corner()).ljust(size))
    assert checker.check(path)
    path.write_bytes(encoded(corner()).ljust(size + 1))
    reason = f"past the limit on file size in bytes, which is {size:,}"
    assert checker.check(path) == checker.Verdict("UNDECIDED", reason)


def test_a_file_past_the_limit_is_not_read_and_a_pipe_only_that_far(monkeypatch, tmp_path):
    class Watched(io.BytesIO):
        def fileno(self):
            return sized.fileno()

    monkeypatch.setattr(limits, "FILE_BYTES", 2 * 2**20)
    monkeypatch.setattr(checker, "open", lambda *arguments: nullcontext(file), raising=False)
    for stated_size, read in (0, 3 * 2**20), (2 * 2**20 + 1, 0):
        with (tmp_path / "sized").open("wb") as sized:
            sized.truncate(stated_size)
            file = Watched(bytes(8 * 2**20))
            assert "limit on file size" in checker.check("any").reason
            assert file.tell() == read


@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"]\\"]\\\\":', b"}")])
def test_nesting(opening, closing):
    def nested(depth):
        return b'{"a": [], "format": "ds-certificate", "version": 2, "x": %s}' % (
            opening * (depth - 1) + b"0" + closing * (depth - 1)
        )

    undecided(nested(256), "unknown version 2")
    undecided(nested(257), "past the limit on nesting, which is 256")


def test_no_other_byte_closes_a_bracket():
    others = bytes(byte for byte in range(256) if byte not in b'[]{}"')
    undecided(others + b"[" * 257, "past the limit on nesting, which is 256")


def test_brackets_in_a_string_or_side_by_side_are_no_nesting():
    verified(corner() | {"note": '\\"' + "[{" * 300})
    verified(certificate([[a] for a in range(300)], *[at_least([], [0])] * 300))


def test_the_largest_integer():
    verified(certificate([[0]], at_least([], [0], ell=LARGEST)))
    rejected(certificate([[0]], at_least([], [0], ell=LARGEST + 1)), f"to {LARGEST}, not {LARGEST + 1}")


@pytest.mark.parametrize("shape", ["{}", "1/{}", "{}/2"])
def test_coefficient_digits(shape):
    def cancelling(digits):
        text = shape.format("9" * digits)
        return constant("-" + text, text, "1")

    verified(cancelling(4000))
    undecided(cancelling(4001), "past the limit on coefficient digits, which is 4,000")


def test_the_bits_of_a_number():
    def power_of_two(exponent):
        """A term worth 2^exponent, and its negative. The numerator's bits and the denominator's 1 count."""
        n, rest = divmod(exponent, 52)
        factors = [[j, 1, [0]] for j in range(n)]
        terms = [str(2**rest), factors], [str(-(2**rest)), factors], ["1", []]
        return certificate([[2**52] * n], sauer(n, [0, None, *terms]))

    verified(power_of_two(2**16 - 2))
    undecided(power_of_two(2**16 - 1), "past the limit on the bits of a number, which is 65,536")


def test_a_wrong_value_too_long_to_print_is_still_a_rejection():
    rejected(constant(f"1/{10**3000 + 1}", f"1/{10**3000 + 3}"), "on its own row, where it must be 1")


def test_work(monkeypatch, tmp_path):
    data, work, path = encoded(corner()), Work(math.inf), tmp_path / "corner.json"
    path.write_bytes(data)
    assert checker.decide(checker.parse(data), checker.KINDS, work)
    monkeypatch.setattr("checker.WORK_PER_BYTE", 3)
    monkeypatch.setattr("checker.WORK_AT_LEAST", work.done - 3 * len(data))
    verified(data)
    monkeypatch.setattr("checker.WORK_AT_LEAST", work.done - 3 * len(data) - 1)
    undecided(data, f"past the limit on work for a file of this size, which is {work.done - 1:,}")
    assert checker.check(path).status == "UNDECIDED"
    assert checker.check(path, limit_work=False)
    assert check(data, limit_work=False)


def test_work_is_the_sum_of_what_was_spent():
    work = Work(5)
    work.spend(2)
    work.spend(3)
    with pytest.raises(Undecided, match="work"):
        work.spend(1)


def test_a_claim_past_a_limit_hides_no_rejection():
    file = changed(corner(), "claims.0.proof.steps.0.terms.0.0", "1" * 4001)
    undecided(file, "past the limit on coefficient digits, which is 4,000")
    rejected(changed(file, "claims.2.value", 0), "claim 2 'ds-at-most'")
