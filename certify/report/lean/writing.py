"""Write a class and the claims about it as a Lean file, which the kernel checks by itself."""

from collections.abc import Iterator, Sequence
from typing import Any

from certify.model.classes import HypothesisClass, SetFamily
from certify.report.lean.rehearsal import require_class_fits
from certify.report.lean.theorems import EXPORTED, Theorems, listed
from certify.report.marks import marked
from certify.report.subject import table_advice
from certify.support.errors import InputError
from certify.support.wording import worded

NOT_PROVED = "Not proved in this Lean file"


def export(H: object, claims: Sequence[dict[str, Any]], digest: str) -> str:
    """The file for a verified certificate: its class, its claims as its JSON has them, and its digest."""
    if isinstance(H, SetFamily):
        raise InputError(f"a Lean file needs a table, and the certificate holds sets: {table_advice()}")
    if not isinstance(H, HypothesisClass) or not any(claim["kind"] in EXPORTED for claim in claims):
        kinds = ", ".join(dict.fromkeys(claim["kind"] for claim in claims))
        raise InputError(f"a Lean file can prove the claims {', '.join(EXPORTED)}, but not {kinds}")
    require_class_fits(H)
    theorems = Theorems(H)
    # A sauer claim may follow from an upper bound, so it comes after them.
    gaps = [theorems.add(claim) for claim in sorted(claims, key=lambda claim: claim["kind"] == "sauer")]
    theorems.add_consequences()
    missing = [f"{NOT_PROVED}: {gap}" for gap in dict.fromkeys(gaps) if gap]
    head = [marked("lean"), f"Class {digest}", *missing, *_names(H)]
    namespace = f"Class_{digest[:8]}"
    blocks = [
        "".join(f"-- {line}\n" for line in head) + "import Sauer",
        "set_option maxRecDepth 1000000\nset_option maxHeartbeats 0",
        f"namespace {namespace}\nopen Sauer",
        f"def H : List Word := {listed(map(str, H.rows.tolist()))}",
        *theorems.declarations.values(),
        f"end {namespace}\n",
    ]
    return "\n\n".join(blocks)


def native_advice() -> str:
    option = worded(python="native=True", command_line="--native")
    return f"With {option} a file proves any claim, also of a large class, and trusts Lean's compiler too"


def left_out(file: str) -> list[str]:
    """The sentences in which an exported file names the claims that it does not prove."""
    return [line.removeprefix("-- ") for line in file.splitlines() if line.startswith(f"-- {NOT_PROVED}")]


def _names(H: HypothesisClass) -> Iterator[str]:
    """The users' names, for comments. Only a line break ends a comment, and `repr` writes none."""
    for j in range(H.coordinates if H.coordinate_names or H.label_names else 0):
        name = f" is {H.coordinate_names[j]!r}" if H.coordinate_names else ""
        labels = H.label_names[j] if H.label_names else ()
        yield f"Coordinate {j}{name}" + "".join(f", {a} = {label!r}" for a, label in enumerate(labels))
