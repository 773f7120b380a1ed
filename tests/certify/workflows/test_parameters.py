"""The Python functions, given the numbers that NumPy gives, and wrong ones."""

import time
from math import nan

import numpy as np
import pytest

import certify
from certify import HypothesisClass, InputError, families
from certify.dimensions import plain
from certify.dimensions.ds import DSRule
from certify.dimensions.tasks import Task
from certify.running.clock import Clock, OutOfTime

ROWS = [[0, 0], [0, 1], [1, 0], [2, 2]]


def test_a_float32_time_limit_is_not_rounded_with_the_time_of_day(monkeypatch):
    clock = iter(np.arange(2**31, 2**31 + 100, 0.5).tolist())  # a float32 holds every 256th second here
    monkeypatch.setattr(time, "time", lambda: next(clock))
    assert certify.dimension(ROWS, time_limit=np.float32(0.25)).stopped == "the time ran out"


def test_the_time_limit_holds_within_one_node_of_a_wide_table():
    rule = DSRule(families.thresholds(5), 1)
    rule.clock = Clock(0)
    with pytest.raises(OutOfTime):
        plain.run(rule, Task(1, 0, False, (), rule.candidates))


def test_a_numpy_direction_shifts():
    assert certify.shift(ROWS, np.uint8(1)).rows.tolist() == [[0, 0], [0, 1], [1, 0], [2, 0]]


def test_lists_of_every_label_need_no_sum():
    assert certify.ds_bound(10**15, 1, 1, 10**14) == certify.natarajan_bound(10**15, 1, 1, 10**14) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: certify.dimension(ROWS, workers=0), "workers must be an integer from 1"),
        (lambda: certify.dimension(ROWS, time_limit=nan), "time limit must be a number"),
        (lambda: certify.dimension(ROWS, time_limit=-1), "time limit must be a number"),
        (lambda: certify.profile(ROWS, time_limit="3"), "time limit must be a number"),
        (lambda: certify.prove(ROWS, budget="many"), "budget must be a number"),
        (lambda: certify.shift(ROWS, True), "direction must be an integer"),
        (lambda: certify.ds_bound(10**15, 3, 2, 1), "digits, past the limit"),
        (lambda: certify.natarajan_bound(5, 10**9, 5 * 10**8, 1), "digits, past the limit"),
        (lambda: HypothesisClass.from_labels([[0], [0, 1]]), "of one length"),
        (lambda: HypothesisClass.from_labels(ROWS, 3.7), "must be an integer"),
        (lambda: HypothesisClass.from_labels(ROWS, 3, ["a"]), "all 2 coordinates"),
    ],
)
def test_wrong_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
