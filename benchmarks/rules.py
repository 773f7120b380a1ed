"""The timings on classes that come from a rule, which are wide, regular and of low dimension."""

import json
from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np

from benchmarks.jobs import BY_LEAN, Row, against, by_lean, expect, made, megabytes, with_lean, with_memory
from benchmarks.measuring import process, spelled

TREE_SECONDS = 60


def _iris(folder: Path, points: slice) -> Path:
    from sklearn.datasets import load_iris  # type: ignore[import-untyped, unused-ignore]

    np.savetxt(path := folder / "iris.csv", load_iris().data[points], "%.1f", ",")
    return path


def stumps(folder: Path) -> Iterator[Row]:
    source = made(folder, f"stumps --points {_iris(folder, slice(None))} --labels 3")
    search, path = ("certify", "dimension", source, "--json"), folder / "certificate.json"
    run = expect(process(*search, "--workers", 1), upper=4)
    yield "Stumps with three labels on iris (711 × 149): the search on one core", spelled(run.seconds)
    run = expect(process("certify", "prove", source, "-o", path, "--json", **with_lean()), upper=4)
    yield "… proved, with the verified program", f"{spelled(run.seconds)}, {megabytes(path)}"
    yield "… checked", spelled(process("certify-check", path).seconds)
    run = expect(process(*search, "--kind", "exponential"), lower=7, upper=7)
    yield "… their exponential dimension", spelled(run.seconds)
    np.save(source := folder / "monotone.npy", list(combinations_with_replacement(range(4), 30)))
    run = process("certify", "dimension", source, "--kind", "exponential", "--json")
    yield "… that of the monotone maps from 30 points to 4 labels", spelled(expect(run, upper=6).seconds)


def trees(folder: Path) -> Iterator[Row]:
    source = made(folder, f"trees --points {_iris(folder, slice(0, 140, 7))} --labels 3")
    run = process("certify", "dimension", source, "--json", "--time-limit", TREE_SECONDS)
    found = json.loads(run.answer)
    work = f"Trees of depth 2 on 20 iris points ({found['read']['rows']:,} rows): the search"
    bounds = "" if found["lower"] == found["upper"] else f"{found['lower']} to {found['upper']} after "
    yield work, bounds + spelled(run.seconds)


def hubs(folder: Path) -> Iterator[Row]:
    def certified(name: str, edges: list[tuple[int, int]]) -> tuple[str, Path]:
        source, path = folder / f"{name}.edges", folder / f"{name}.json"
        source.write_text("".join(f"{u} {v}\n" for u, v in edges))
        return with_memory(process("certify", "dimension", source, "-o", path)), path

    def wheel(n: int) -> list[tuple[int, int]]:
        return [(v, other) for v in range(n) for other in (n, (v + 1) % n)]

    (_, small), (measured, large) = (certified(f"wheel-{n}", wheel(n)) for n in (3000, 30_000))
    yield "A wheel of 30,000 vertices, with a certificate", measured
    yield "… checked", against(process("certify-check", large), process("certify-check", small), "3,000")
    yield BY_LEAN, against(by_lean(large), by_lean(small), "3,000")
    edges = [(v, other) for v in range(2, 3000) for other in (0, 1, v + 1)]
    yield "A path of 3,000 vertices joined to two hubs, with a certificate", certified("path", edges)[0]


TIMINGS = [stumps, trees, hubs]
