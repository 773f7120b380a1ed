"""Outputs and Ctrl-C, in real processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from certify import bound_table, curve, families
from tests.conftest import ROOT

CURVE = "curve pets.csv --sizes 1 --trials 2"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("bound -n 3 -k 2..4 -d 1 -o", "paper.pdf"),
        (f"{CURVE} -o", "photo.png"),
        (f"{CURVE} --csv", "data.csv"),
        ("orient pets.csv -o", "data.json"),
    ],
)
def test_an_output_replaces_a_users_file_only_by_force_and_its_own_kind_freely(run, shell, line, name):
    Path(name).write_text("a year of work")
    refused = run("certify", *line.split(), name)
    assert (refused.returncode, Path(name).read_text()) == (2, "a year of work")
    assert "--force" in refused.stderr
    shell(line, name, "--force")
    first = Path(name).read_bytes()
    shell(line.replace("pets.csv", "star.json").replace("-n 3", "-n 4"), name)
    assert first != Path(name).read_bytes() != b"a year of work"


def test_python_follows_the_same_rule(tmp_path):
    measured, table = curve(families.cube(2, 2), sizes=1, trials=2), bound_table(n=3, k=[2, 3], d=1)
    for write, name in ((measured.to_csv, "a.csv"), (measured.plot, "a.svg"), (table.plot, "b.svg")):
        (tmp_path / name).write_text("mine")
        with pytest.raises(FileExistsError, match="force=True"):
            write(tmp_path / name)
        write(tmp_path / name, force=True)
    table.plot(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


# The command, with its first large flow replaced by one that keeps SciPy busy for minutes.
SLOW_FLOW = """
import numpy as np
from scipy.sparse import csgraph, csr_array
from certify.cli import main

n, flow = 200_000, csgraph.maximum_flow
path = np.arange(n)
arcs = np.r_[path, path], np.r_[path + 1, np.full(n, n + 1)]
network = csr_array((np.r_[np.full(n, n), np.ones(n)].astype(np.int32), arcs), (n + 2, n + 2))

def slow(graph, *ends):
    if graph.nnz < 400_000:
        return flow(graph, *ends)
    print("flowing", flush=True)
    flow(network, 0, n + 1)

csgraph.maximum_flow = slow
main()
"""


@pytest.mark.parametrize(
    "line",
    ["orient cube.npy", "learn cube.npy --sample s.csv", "curve cube.npy --sizes 40 --list-size 1"],
)
def test_ctrl_c_ends_a_command_inside_scipys_flow(tmp_path, line):
    np.save(tmp_path / "cube.npy", families.cube(15, 2).rows)
    (tmp_path / "s.csv").write_text("point,label\n" + "".join(f"{x},0\n" for x in range(14)))
    with subprocess.Popen(
        [sys.executable, "-c", SLOW_FLOW, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
    ) as process:
        try:
            assert process.stdout.readline() == b"flowing\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert process.wait(5) in (130, -signal.SIGINT)
        finally:
            process.kill()
