"""The project's targets. Each function yields rows (work, target, measured, whether it is met)."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import baselines
from benchmarks.measuring import Run, call, process, spelled
from certify import families
from checker.installed import VARIABLE
from checker.verified import find_program

Row = tuple[str, str, str, bool | None]
BY_LEAN, NOT_BUILT = "… checked by the verified program", "skipped: run `make lean`"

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


def _made(folder: Path, recipe: str) -> Path:
    path = folder / "class.csv"
    process("certify", "make", *recipe.split(), "-o", path, repeat=False)
    return path


def _expect(run: Run, **expected: Any) -> Run:
    if not json.loads(run.answer).items() >= expected.items():
        sys.exit(f"expected {expected}, and got {run.answer}")
    return run


def _prove_and_check(source: Path, folder: Path, **expected: Any) -> tuple[Run, Run, Path]:
    path = folder / "certificate.json"
    proved = _expect(process("certify", "prove", source, "-o", path, "--json"), **expected)
    return proved, process("certify-check", path), path


def _within(work: str, run: Run, seconds: float, gigabytes: float | None = None) -> Row:
    if gigabytes is None:
        return work, f"{seconds} s", spelled(run.seconds), run.seconds < seconds
    met = run.seconds < seconds and run.gigabytes < gigabytes
    return work, f"{seconds} s, {gigabytes} GB", f"{spelled(run.seconds)}, {run.gigabytes:.2g} GB", met


def _against(work: str, run: Run | None, other: Run | None, name: str, most: float) -> Row:
    if run is None or other is None:
        return work, f"{most} × {name}", NOT_BUILT, None
    ratio = run.seconds / other.seconds
    return work, f"{most} × {name}", f"{spelled(run.seconds)} ({ratio:.2g}×)", ratio <= most


def _program() -> Path | None:
    return Path(program).absolute() if (program := find_program()) else None


def _by_lean(path: Path) -> Run | None:
    return process(program, path) if (program := _program()) else None


def _data(name: str) -> Path | None:
    folder = os.environ.get("SAUERCERT_DATA")
    return Path(folder, name) if folder and Path(folder, name).exists() else None


def random_table(folder: Path) -> Iterator[Row]:
    H, source = families.random_class(1000, 40, 4), _made(folder, "random -m 1000 -n 40 -k 4")
    plain, compiled = (call(f, H, limit=3600) for f in (baselines.plain_search, baselines.compiled_search))
    if plain is None or compiled is None or plain.answer != compiled.answer:
        sys.exit(f"the searches disagree: {plain}, {compiled}")
    command = "certify", "dimension", source, "--json"
    whole = _expect(process(*command), upper=plain.answer)
    yield "Random 1,000 × 40 table over 4 labels: the plain search", "", spelled(plain.seconds), None
    for work, run, least in [("the compiled search", compiled, 40), ("`certify dimension`", whole, 15)]:
        ratio = plain.seconds / run.seconds
        yield f"… {work}", f"{least}× faster", f"{spelled(run.seconds)} ({ratio:.0f}×)", ratio >= least
    cold = process(*command, repeat=False, NUMBA_CACHE_DIR=str(folder / "empty"))
    yield "… the first time, compiling included", "", spelled(cold.seconds), None
    _, checked, path = _prove_and_check(source, folder, upper=plain.answer)
    yield "… its certificate, under the default budget, checked", "", spelled(checked.seconds), None
    yield _against(BY_LEAN, _by_lean(path), whole, "`certify dimension`", 2)
    proved = None
    if program := _program():
        proved = process("certify", "prove", source, "-o", path, repeat=True, **{VARIABLE: str(program)})
    yield _against("… `certify prove`, with that program installed", proved, whole, "`certify dimension`", 4)


def growth(folder: Path) -> Iterator[Row]:
    path, runs = folder / "certificate.json", []
    for rows in 2000, 20_000:
        process("certify", "prove", _made(folder, f"random -m {rows} -n 8 -k 4"), "-o", path, repeat=False)
        runs.append(_by_lean(path))
    work = "Random 20,000 × 8 table over 4 labels, checked by the verified program"
    yield _against(work, runs[1], runs[0], "2,000 rows", 12)


def graphs(folder: Path) -> Iterator[Row]:
    if not all(_data(f"graphs/{name}") for name in PUBLISHED):
        yield "Seven graphs", "67 s, 2 GB", "skipped: not under SAUERCERT_DATA", None
        return
    runs = {}
    for name, d in PUBLISHED.items():
        run = process("certify", "dimension", _data(f"graphs/{name}"), "--input-format", "edges", "--json")
        runs[name] = _expect(run, lower=d, upper=d)
    total = Run(sum(run.seconds for run in runs.values()), None, max(run.gigabytes for run in runs.values()))
    yield _within("The VC dimensions of seven graphs, each as published", total, 67, 2)
    for name, run in runs.items():
        yield f"… {Path(name).stem}, dimension {PUBLISHED[name]}", "", spelled(run.seconds), None


def example_1(folder: Path) -> Iterator[Row]:
    source = _made(folder, "extremal -n 30 -k 4 -d 3 --shuffle-labels 0")
    proved, checked, path = _prove_and_check(source, folder, rows=113_626, upper=3)
    yield _within("Example 1, n = 30 (113,626 rows): all three claims proved", proved, 15)
    yield _within("… checked", checked, 7)
    yield _against(BY_LEAN, _by_lean(path), checked, "the Python checker", 0.5)


def million_rows(folder: Path) -> Iterator[Row]:
    source = _made(folder, "extremal -n 60 -k 4 -d 3 --shuffle-labels 0")
    proved, checked, _ = _prove_and_check(source, folder, rows=940_051, lower=3)
    yield _within("Example 1, n = 60 (940,051 rows): `sauer` and `ds-at-least` proved", proved, 240, 6)
    yield _within("… checked", checked, 120, 6)


def warmuth(folder: Path) -> Iterator[Row]:
    proved, checked, path = _prove_and_check(_made(folder, "warmuth --power 4"), folder, upper=8)
    yield _within("Warmuth's class to the fourth power (10,000 rows): proved", proved, 10)
    yield "… checked", "", spelled(checked.seconds), None
    yield _against(BY_LEAN, _by_lean(path), checked, "the Python checker", 0.5)
    yield (
        "… size of the certificate",
        "5 MB",
        f"{path.stat().st_size / 1e6:.1f} MB",
        path.stat().st_size < 5e6,
    )
    proved, checked, _ = _prove_and_check(_made(folder, "warmuth"), folder, upper=2)
    yield _within("Warmuth's class (10 rows): proved", proved, 0.5)
    yield _within("… checked", checked, 0.5)


def mushroom(folder: Path) -> Iterator[Row]:
    if (source := _data("tables/agaricus-lepiota.data")) is None:
        yield "The mushroom table", "10 s", "skipped: not under SAUERCERT_DATA", None
        return
    proved, checked, path = _prove_and_check(source, folder, rows=8124, upper=9)
    yield _within("The UCI mushroom table (8,124 × 23): proved", proved, 10)
    yield "… checked", "", spelled(checked.seconds), None
    yield _within(BY_LEAN, run, 10) if (run := _by_lean(path)) else (BY_LEAN, "", NOT_BUILT, None)
    cold = process(
        "certify", "prove", source, "-o", path, repeat=False, NUMBA_CACHE_DIR=str(folder / "empty")
    )
    yield _within("… proved with nothing compiled yet", cold, 10)
    yield _within("… oriented, with a certificate", process("certify", "orient", source, "-o", path), 30)


def other_kinds(folder: Path) -> Iterator[Row]:
    tables = {"zoo": ["--drop", "animal name"], "house-votes-84": [], "tic-tac-toe": []}
    for name, flags in tables.items():
        work = f"UCI {name}: the slowest of the other three dimensions, certified"
        if (source := _data(f"tables/{name}.data")) is None:
            yield work, "", "skipped: not under SAUERCERT_DATA", None
            continue
        arguments = "dimension", source, *flags, "-o", folder / "certificate.json", "--kind"
        seconds = max(
            process("certify", *arguments, k).seconds for k in ("natarajan", "exponential", "graph")
        )
        yield work, "", spelled(seconds), None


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
        yield _within(work, process("certify", "learn", source, "--sample", sample), 30)


def orientation(folder: Path) -> Iterator[Row]:
    steps, names = np.arange(200_000), np.random.RandomState(0).permutation(100_001)
    np.save(source := folder / "path.npy", names[np.stack((steps // 2, (steps + 1) // 2), axis=1)])
    run = process("certify", "orient", source, "--input-format", "npy")
    yield _within("`certify orient`, a path of 200,000 rows in scattered order", run, 10)


TARGETS = [
    random_table,
    growth,
    graphs,
    example_1,
    million_rows,
    warmuth,
    mushroom,
    other_kinds,
    learning,
    orientation,
]
