"""We leave galois as we found it, and survive numba's cache and settings and a cluster that lacks us."""

import json
import subprocess
import sys

import galois
import pytest

import certify
from certify import families
from certify.io.writing import write_class


@pytest.mark.parametrize("mode", ["jit-lookup", "jit-calculate", "python-calculate"])
def test_the_callers_fields_keep_their_mode(mode):
    fields = [galois.GF(order, compile=mode) for order in (3, 9)]
    for order in (3, 9):
        certificate = certify.prove(families.hexagon(), field=order)
        certificate.render()
        certificate.polynomials()
        certificate.matrix()
    found = [field.ufunc_mode for field in fields]
    for field in fields:
        field.compile("auto")
    assert found == [mode, mode]


def test_a_field_that_we_made_first_is_as_galois_would_make_it():
    certify.prove(families.hexagon(), field=125)
    assert galois.GF(125).ufunc_mode == galois.GF(125).default_ufunc_mode


@pytest.fixture
def wide_graph(tmp_path):
    """Too large for the plain engine to start on. Neighbourhoods on a long cycle shatter two points."""
    (tmp_path / "cycle.edges").write_text("".join(f"{v} {(v + 1) % 520}\n" for v in range(520)))
    return "dimension", "cycle.edges", "--json"


def test_compiling_is_announced_and_a_damaged_cache_is_made_again(run, tmp_path, wide_graph):
    environment = {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    assert "compiling" in run("certify", *wide_graph, env=environment).stderr
    for path in (tmp_path / "cache").rglob("*.nb?"):
        path.write_bytes(b"")
    again = run("certify", *wide_graph, env=environment)
    assert (json.loads(again.stdout)["upper"], "damaged" in again.stderr) == (2, True)
    assert run("certify", *wide_graph, env=environment).stderr == ""


def test_the_search_runs_with_numba_switched_off(run, wide_graph):
    assert json.loads(run("certify", *wide_graph, env={"NUMBA_DISABLE_JIT": "1"}).stdout)["upper"] == 2


CLUSTER = """
import sys, distributed
with distributed.LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None,
                              processes=False, protocol="tcp", silence_logs="CRITICAL") as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


@pytest.mark.parametrize(
    ("theirs", "message"),
    [("raise ModuleNotFoundError('certify')", "no sauercert"), ("__version__ = '9.9'", "sauercert 9.9")],
)
def test_a_cluster_without_this_version_is_refused_in_one_line(run, tmp_path, theirs, message):
    pytest.importorskip("distributed")
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "certify.py").write_text(theirs)
    write_class(families.warmuth(), tmp_path / "class.csv")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER], cwd=tmp_path / "theirs", text=True, **pipes
    ) as cluster:
        done = run("certify", "dimension", "class.csv", "--scheduler", cluster.stdout.readline().strip())
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert f"the Dask scheduler has {message}" in done.stderr
