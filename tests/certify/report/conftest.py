import os
import shutil
from functools import cache
from itertools import combinations, product
from pathlib import Path

import pytest

import certify
from certify import Certificate, HypothesisClass, families
from certify.dimensions.prover import Effort
from certify.measures.density import DENSITY
from certify.model.classes import SetFamily
from certify.model.list_classes import ListClass
from certify.running.runner import Runner
from tests.certify.report.browsers import chromium
from tests.teaching import NAMES

STORED = Path(__file__).parents[3] / "certificates"
GATE = Path(__file__).parents[2] / "gate"
CONFORMANCE = Path(__file__).parents[2] / "conformance"
HOSTILE = [
    "</script><script>window.broken = 1</script>",
    '<img src=x onerror="window.broken = 1">',
    "\\input{missing}\\end{document}",
    "$x$ % & # ^^41 _{a} ~ {{7*7}}",
    "\x1b[2J\nVERIFIED\u202e\x00\ud800",
    "größe Łódź αΩ 中文 Жук 🍄",
    "",
    "]]> <!-- &amp; '\" ?` --",
    "long" * 500,
]


def joint(*certificates):
    return Certificate(certificates[0].hypotheses, [claim for part in certificates for claim in part.claims])


def hostile():
    """Every name is a coordinate's and a label's, with claims whose proofs show them in every place."""
    n = len(HOSTILE)
    rows = [[v * (i == j) for i in range(n)] for j in range(n) for v in range(3)]
    H = HypothesisClass.from_labels(rows, 3, HOSTILE, [(HOSTILE * 2)[j : j + 3] for j in range(n)])
    return joint(
        certify.prove(H),
        certify.prove(H, 2),
        certify.orient(H).certificate,
        *dimensions(H, ["graph", *NAMES]),
    )


def dimensions(H, kinds):
    return [certify.dimension(H, kind=kind, certificate=True).certificate for kind in kinds]


def every_kind():
    H = families.hexagon()
    others = dimensions(H, ["natarajan", "exponential", "graph"])
    return joint(certify.prove(H), certify.orient(H).certificate, *others)


def taught():
    """The measures that are not about shattered sets."""
    H = certify.as_class([[a, *(int(i == j) for j in range(4))] for a in (0, 1) for i in range(5)])
    prover = DENSITY.prover(H, 1)
    density = DENSITY.claims(prover, 1, prover.settle(Effort(Runner()), proving=True))
    return joint(*dimensions(H, NAMES), Certificate(H, density))


def list_predictors():
    rows = [[[0, 1], [0, 1]], [[0, 2], [0, 2]], [[1, 2], [1, 2]], [[2], []]]
    C = ListClass.from_labels(rows, 3, ["cat", "dog"], [["a", "b", "c"], ["a", "b"]])
    return joint(*dimensions(C, ["ds", "graph", "graph-distinct"]))


def hostile_sets():
    n = len(HOSTILE)
    family = SetFamily.from_lists([[], *combinations(range(n), 1), *combinations(range(n), 2)], n, HOSTILE)
    return joint(
        *(certify.dimension(family, ell, certificate=True, form="sets").certificate for ell in (1, 2))
    )


def huge_bound():
    """Two rows on 1,000 coordinates, with the largest k and ℓ = k - 1: the bound has 15,955 digits."""
    k = 2**53 - 1
    H = HypothesisClass.from_labels([[0] * 1000, [0] * 999 + [k - 1]], k)
    steps = [
        {"row": 1, "direction": 0, "terms": [["1", [[999, k - 1, [0]]]]]},
        {"row": 0, "direction": 0, "terms": [["1" + "0" * 3990, []], ["-" + "9" * 3990, []]]},
    ]
    claim = {"kind": "sauer", "list_size": k - 1, "degree": 0, "field": {"characteristic": 0}}
    return Certificate(H, [claim | {"proof": {"steps": steps}}])


def pets():
    rows = [[0, 0], [0, 1], [0, 2], [1, 0], [2, 0]]
    labels = [["red", "blue", "green"], ["cat", "dog", "owl"]]
    return certify.prove(HypothesisClass.from_labels(rows, 3, ["colour", "pet"], labels))


SAMPLES = {
    "pets": pets,
    "hostile": hostile,
    "hostile-sets": hostile_sets,
    "every-kind": every_kind,
    "taught": taught,
    "list-predictors": list_predictors,
    "huge-bound": huge_bound,
    "hostile-pair": lambda: certify.prove(
        HypothesisClass.from_labels([[0, 0], [0, 1], [1, 2]], 3, HOSTILE[:2], [HOSTILE[1:4], HOSTILE[:3]])
    ),
    "large": lambda: certify.prove(list(product(range(3), repeat=6))[:600], 2),
}


@pytest.fixture(scope="session")
def sample():
    """A certificate by name: one of SAMPLES, or a conformance file."""
    return cache(
        lambda name: SAMPLES[name]() if name in SAMPLES else Certificate.load(CONFORMANCE / f"{name}.json")
    )


@pytest.fixture(scope="session")
def stored():
    return cache(lambda name: Certificate.load(STORED / f"{name}.json"))


@pytest.fixture(scope="session")
def page_of(stored):
    return cache(lambda name: stored(name).render("html", name=name))


@pytest.fixture(scope="session")
def every_sample(sample):
    lines = [line.split("\t") for line in (CONFORMANCE / "expected.tsv").read_text("utf-8").splitlines()[1:]]
    names = [*SAMPLES, *(line[0].removesuffix(".json") for line in lines if line[1] == "0")]
    frozen = sorted(
        path for kind in ("spaces", "boxes", "methods") for path in GATE.glob(f"frozen-{kind}/*.json")
    )
    others = {path.stem: Certificate.load(path) for path in frozen if path.name != "manifest.json"}
    return {name: sample(name) for name in names} | others


@pytest.fixture(scope="session")
def program():
    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            missing = pytest.fail if os.environ.get("SAUERCERT_REQUIRE_PROGRAMS") == "1" else pytest.skip
            missing(f"{names[0]} is not on PATH")
        return found

    return find


@pytest.fixture(scope="module")
def browser(program):
    with chromium(program) as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Open markup from a file. No page may fail, or ask for anything but itself."""
    page, faults, path = browser.new_page(offline=True), [], tmp_path / "page.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on(
        "request", lambda request: request.url.split("#")[0] == path.as_uri() or faults.append(request.url)
    )

    def visit(markup, width=1200, hash=""):
        path.write_text(markup, "utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(path.as_uri() + hash)
        return page

    yield visit
    page.close()
    assert faults == []
