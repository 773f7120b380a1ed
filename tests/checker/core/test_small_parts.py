"""What the small parts of the core promise their callers, where no verdict would show a slip."""

import pytest

from checker.core.compute.packing import Packing
from checker.core.syntax.errors import rejection
from tests.checker.core.building import changed, corner, verified

DIGITS = "1234567890" * 5


@pytest.mark.parametrize(("ell", "core"), [(1, {0, 1}), (2, set()), (3, set())])
def test_a_whole_line_is_its_own_core_only_if_it_is_long_enough(ell, core):
    assert Packing(2).core(frozenset({0, 1}), 1, ell) == core


def test_the_names_come_with_the_class():
    names = {"coordinates": ["x", "y"]}
    assert verified(changed(corner(), "class.names", names)).hypotheses.names == names


def test_a_number_of_over_40_digits_is_cut_to_its_two_ends():
    assert str(rejection("{}", int(DIGITS[:40]))) == DIGITS[:40]
    assert str(rejection("{}", int(DIGITS[:41]))) == "123456789012345678...456789012345678901"
