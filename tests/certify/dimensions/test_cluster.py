"""The search on a Dask cluster on loopback."""

import os
import signal
import socket
from dataclasses import replace

import pytest

import certify
from certify import families
from certify.dimensions.ds import DSRule
from certify.running import cluster

distributed = pytest.importorskip("distributed")


def test_a_worker_killed_midway_changes_nothing(monkeypatch):
    H = families.random_class(150, 12, 3, seed=1)
    expected = certify.prove(H).data
    compiled, submit, submitted = DSRule.compiled, cluster.Cluster.submit, []

    def submit_and_kill(pool, *arguments):
        submitted.append(submit(pool, *arguments))
        if len(submitted) == 15:  # the victim holds the class, and tasks are in hand
            [(_, engine)] = pool.sent.values()
            victim = pool.client.who_has([engine])[engine.key][0]
            os.kill(processes[victim], signal.SIGKILL)
        return submitted[-1]

    monkeypatch.setattr(DSRule, "compiled", lambda rule: replace(compiled(rule), effort=20_000))
    monkeypatch.setattr(cluster.Cluster, "submit", submit_and_kill)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": "CRITICAL"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        processes = {nanny.worker_address: nanny.pid for nanny in local.workers.values()}
        assert certify.prove(H, scheduler=local.scheduler_address).data == expected
        assert len(submitted) > 30
        assert len(processes.keys() - local.scheduler.workers.keys()) == 1


def test_an_address_with_no_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(certify.InputError, match="no Dask scheduler answers"):
            certify.dimension(families.warmuth(), scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
