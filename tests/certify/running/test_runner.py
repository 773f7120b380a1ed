"""The runner's order, clock and ways of stopping. Events, and not sleep, decide which task ends first."""

import errno
import os
import signal
import threading
import time
from collections import deque

import pytest

from certify import InputError
from certify.running.clock import Clock, OutOfTime
from certify.running.runner import Runner, Terminated, terminated_as_interrupted


def test_a_slow_task_holds_back_the_results_but_not_the_other_tasks():
    last_ran = threading.Event()

    def work(n, unwanted):
        if n == 49:
            last_ran.set()
        return n > 0 or last_ran.wait(20)

    with Runner(workers=2) as runner, runner.results(work, deque(range(50))) as results:
        assert list(results) == [(n, True) for n in range(50)]


def test_results_can_come_as_they_finish_and_tasks_can_be_added():
    seen_last, tasks, order = threading.Event(), deque([0, 1]), []
    with (
        Runner(workers=2) as runner,
        runner.results(lambda n, _: n > 0 or seen_last.wait(20), tasks, in_order=False) as results,
    ):
        for n, _ in results:
            order.append(n)
            if n in (1, 2):
                tasks.append(n + 1)
            if n == 3:
                seen_last.set()
    assert order == [1, 2, 3, 0]


@pytest.mark.parametrize("workers", [1, 2, 7])
def test_what_a_task_leaves_comes_straight_after_it_however_it_is_split(workers):
    def halves(task):
        return [task[: len(task) // 2], task[len(task) // 2 :]] if len(task) > 1 else [task]

    tasks, options = deque([range(40), range(40, 45)]), {"split": halves, "rest": lambda done: done[1]}
    with (
        Runner(workers) as runner,
        runner.results(lambda task, _: (task[0], [task[1:]] * (len(task) > 1)), tasks, **options) as results,
    ):
        assert [first for _, (first, _) in results] == list(range(45))


def until_unwanted(folder, unwanted):
    (folder / "started").touch()
    while not unwanted.is_set():
        time.sleep(0.01)
    (folder / "stopped").touch()


def stop_a_long_task(runner, folder, stop):
    def tick(_):
        if (folder / "started").exists():
            stop()

    with runner, runner.results(until_unwanted, deque([folder]), tick) as results:
        list(results)


def test_the_clock_stops_a_running_task(tmp_path):
    clock = Clock()
    with pytest.raises(OutOfTime):
        stop_a_long_task(Runner(1, clock=clock), tmp_path, lambda: setattr(clock, "deadline", 0))
    assert (tmp_path / "stopped").exists()


def test_sigterm_stops_a_running_task(tmp_path):
    with pytest.raises(Terminated), terminated_as_interrupted():
        stop_a_long_task(Runner(1), tmp_path, lambda: os.kill(os.getpid(), signal.SIGTERM))
    assert (tmp_path / "stopped").exists()
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


def disk_full(task, unwanted):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_on_a_cluster_a_task_is_told_to_stop_and_keeps_its_own_error(tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": "CRITICAL"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as local:
        runner = Runner(scheduler=local.scheduler_address)
        with pytest.raises(OutOfTime):
            stop_a_long_task(runner, tmp_path, lambda: setattr(runner.clock, "deadline", 0))
        with (
            Runner(scheduler=local.scheduler_address) as runner,
            runner.results(disk_full, deque([0])) as results,
            pytest.raises(OSError, match="No space left"),
        ):
            list(results)
    assert (tmp_path / "stopped").exists()  # the cluster's one thread ran the second task after the first


def test_a_wrong_number_of_workers_is_named():
    with pytest.raises(InputError, match="workers must be an integer from 1"):
        Runner(workers=0)
