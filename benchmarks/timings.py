"""The timings of whole jobs. Each function yields rows: the work, and what it took."""

import sys
import time
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks import baselines
from benchmarks.jobs import (
    BY_LEAN,
    NO_DATA,
    NOT_BUILT,
    Row,
    against,
    by_lean,
    expect,
    made,
    outside_data,
    prove_and_check,
    total,
    verified_program,
    with_memory,
)
from benchmarks.measuring import call, process, spelled
from certify import dimension, families
from checker.installed import VARIABLE

# Coudert, Csikós, Ducoffe and Viennot, "Practical Computation of Graph VC-Dimension", arXiv 2405.07588.
PUBLISHED = {
    "facebook_combined.txt": 6,
    "p2p-Gnutella09.edgelist": 5,
    "oregon2_010331.txt": 6,
    "ca-HepPh.edgelist": 5,
    "z-alue7065.txt": 3,
    "CAIDA_as_20130601.edgelist": 7,
    "gnutella31-d.txt": 4,
}


def random_table(folder: Path) -> Iterator[Row]:
    H, source = families.random_class(1000, 40, 4), made(folder, "random -m 1000 -n 40 -k 4")
    plain, compiled = (call(f, H, limit=3600) for f in (baselines.plain_search, baselines.compiled_search))
    if plain is None or compiled is None or plain.answer != compiled.answer:
        sys.exit(f"the searches disagree: {plain}, {compiled}")
    command = "certify", "dimension", source, "--json"
    whole = expect(process(*command), upper=plain.answer)
    yield "Random 1,000 × 40 table over 4 labels: the plain search", spelled(plain.seconds)
    for work, run in [("the compiled search", compiled), ("`certify dimension`", whole)]:
        yield f"… {work}", f"{spelled(run.seconds)} ({plain.seconds / run.seconds:.0f} × faster)"
    cold = process(*command, repeat=False, NUMBA_CACHE_DIR=str(folder / "empty"))
    yield "… the first time, compiling included", spelled(cold.seconds)
    _, checked, path = prove_and_check(source, folder, upper=plain.answer)
    yield "… its certificate, under the default budget, checked", spelled(checked.seconds)
    yield BY_LEAN, against(by_lean(path), whole, "`dimension`")
    proved = None
    if program := verified_program():
        proved = process("certify", "prove", source, "-o", path, repeat=True, **{VARIABLE: str(program)})
    yield "… proved, with that program installed", against(proved, whole, "`dimension`")


def growth(folder: Path) -> Iterator[Row]:
    path, runs = folder / "certificate.json", []
    for rows in 2000, 20_000:
        process("certify", "prove", made(folder, f"random -m {rows} -n 8 -k 4"), "-o", path, repeat=False)
        runs.append(by_lean(path))
    work = "Random 20,000 × 8 table over 4 labels, checked by the verified program"
    yield work, against(runs[1], runs[0], "2,000 rows")


def tiny_classes(_: Path) -> Iterator[Row]:
    """As in a test of a conjecture: a loop over lists of rows, in one process."""
    classes = list(combinations(families.extremal(3, 3, 1, 2), 5))[::5]
    for kind in "ds", "natarajan", "exponential", "graph":
        dimension(classes[0], kind=kind)
        start = time.perf_counter()
        for rows in classes:
            dimension(rows, kind=kind)
        each = (time.perf_counter() - start) / len(classes)
        work = "`certify.dimension` on five rows in [3]^3, for each call: " if kind == "ds" else "… "
        yield f"{work}`{kind}`", f"{each * 1000:.2g} ms"


def graphs(folder: Path) -> Iterator[Row]:
    if not all(outside_data(f"graphs/{name}") for name in PUBLISHED):
        yield "Seven graphs", NO_DATA
        return
    program, path = verified_program(), folder / "certificate.json"
    found, certified, sizes = [], [], []
    for name, d in PUBLISHED.items():
        command = "certify", "dimension", outside_data(f"graphs/{name}"), "--input-format", "edges"
        found.append(expect(process(*command, "--json"), lower=d, upper=d))
        if program:
            run = process(*command, "-o", path, repeat=False, **{VARIABLE: str(program)})
            if "checked by the verified program" not in run.answer:
                sys.exit(f"the verified program did not confirm {name}: {run.answer}")
            certified.append(run)
            sizes.append(path.stat().st_size)
    yield "The VC dimensions of seven graphs, each as published", with_memory(total(found))
    yield "… the slowest of them", spelled(max(run.seconds for run in found))
    work = "… all seven with a certificate, checked by the verified program"
    yield work, with_memory(total(certified)) if program else NOT_BUILT
    yield "… size of the largest certificate", f"{max(sizes) / 1e6:.1f} MB" if program else NOT_BUILT


def example_1(folder: Path) -> Iterator[Row]:
    source = made(folder, "extremal -n 30 -k 4 -d 3 --shuffle-labels 0")
    proved, checked, path = prove_and_check(source, folder, rows=113_626, upper=3)
    yield "Example 1, n = 30 (113,626 rows): all three claims proved", spelled(proved.seconds)
    yield "… checked", spelled(checked.seconds)
    yield BY_LEAN, against(by_lean(path), checked, "Python")


def million_rows(folder: Path) -> Iterator[Row]:
    source = made(folder, "extremal -n 60 -k 4 -d 3 --shuffle-labels 0")
    proved, checked, _ = prove_and_check(source, folder, rows=940_051, upper=3)
    yield "Example 1, n = 60 (940,051 rows): all three claims proved", with_memory(proved)
    yield "… checked", with_memory(checked)


def warmuth(folder: Path) -> Iterator[Row]:
    proved, checked, path = prove_and_check(made(folder, "warmuth --power 4"), folder, upper=8)
    yield "Warmuth's class to the fourth power (10,000 rows): proved", spelled(proved.seconds)
    yield "… checked", spelled(checked.seconds)
    yield BY_LEAN, against(by_lean(path), checked, "Python")
    yield "… size of the certificate", f"{path.stat().st_size / 1e6:.1f} MB"
    proved, checked, _ = prove_and_check(made(folder, "warmuth"), folder, upper=2)
    yield "Warmuth's class (10 rows): proved", spelled(proved.seconds)
    yield "… checked", spelled(checked.seconds)


def mushroom(folder: Path) -> Iterator[Row]:
    if (source := outside_data("tables/agaricus-lepiota.data")) is None:
        yield "The mushroom table", NO_DATA
        return
    proved, checked, path = prove_and_check(source, folder, rows=8124, upper=9)
    yield "The UCI mushroom table (8,124 × 23): proved", spelled(proved.seconds)
    yield "… checked", spelled(checked.seconds)
    yield BY_LEAN, against(by_lean(path), checked, "Python")
    cold = process(
        "certify", "prove", source, "-o", path, repeat=False, NUMBA_CACHE_DIR=str(folder / "empty")
    )
    yield "… proved with nothing compiled yet", spelled(cold.seconds)
    yield "… oriented, with a certificate", spelled(process("certify", "orient", source, "-o", path).seconds)


def other_kinds(folder: Path) -> Iterator[Row]:
    tables = {"zoo": ["--drop", "animal name"], "house-votes-84": [], "tic-tac-toe": []}
    for name, flags in tables.items():
        work = f"UCI {name}: the slowest of the other three dimensions, certified"
        if (source := outside_data(f"tables/{name}.data")) is None:
            yield work, NO_DATA
            continue
        arguments = "dimension", source, *flags, "-o", folder / "certificate.json", "--kind"
        seconds = max(
            process("certify", *arguments, k).seconds for k in ("natarajan", "exponential", "graph")
        )
        yield work, spelled(seconds)


def learning(folder: Path) -> Iterator[Row]:
    """The sample is the first 200 points. Where they hold a cube, each other point has one to orient."""
    random = np.random.RandomState(0).randint(2, size=(10_000, 500))
    cube = random.copy()
    cube[:, :200] = np.arange(10_000)[:, None] >> np.minimum(np.arange(200), 13) & 1
    cube[:, 13:200] = 0
    source, sample = folder / "class.npy", folder / "sample.csv"
    for work, table in [
        ("`certify learn`, 200 examples: a random class of 10,000 rows and 500 points", random),
        ("… one with a cube of 8,192 rows on the sample's points", cube),
    ]:
        np.save(source, table)
        sample.write_text("point,label\n" + "".join(f"{j},{table[0, j]}\n" for j in range(200)))
        yield work, spelled(process("certify", "learn", source, "--sample", sample).seconds)


def orientation(folder: Path) -> Iterator[Row]:
    steps, names = np.arange(200_000), np.random.RandomState(0).permutation(100_001)
    np.save(source := folder / "path.npy", names[np.stack((steps // 2, (steps + 1) // 2), axis=1)])
    run = process("certify", "orient", source, "--input-format", "npy")
    yield "`certify orient`, a path of 200,000 rows in scattered order", spelled(run.seconds)


TIMINGS = [
    random_table,
    growth,
    tiny_classes,
    graphs,
    example_1,
    million_rows,
    warmuth,
    mushroom,
    other_kinds,
    learning,
    orientation,
]
