"""From a parsed file to its verdict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from checker.core.compute.work import Work
from checker.core.syntax.errors import Rejected, Undecided, require
from checker.core.syntax.parsing import Json
from checker.core.syntax.shapes import integer, items, record, string

Check = Callable[[Any, Json, Work], None]  # given the class and a claim, it returns only if that is proved


class Rules(Protocol):
    """What a verdict needs of a kind of class. checker/kinds.py has the table of them."""

    @property
    def read(self) -> Callable[[Json], Any]:
        """From the file's `class` to an object that has its `digest`."""

    def check_for(self, claim: Json) -> Check | None:
        """None for a kind of claim that is unknown about such a class."""


@dataclass(frozen=True)
class Verdict:
    """True only when verified. `class_sha256` and `claims` are the statement, as far as it was read."""

    status: str
    reason: str = ""
    class_sha256: str | None = None
    claims: list[Json] = field(default_factory=list)
    hypotheses: Any = field(default=None, repr=False, compare=False)
    class_kind: str | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.status == "VERIFIED"


def decide(file: Json, kinds: Mapping[str | None, Rules], work: Work) -> Verdict:
    """Raises if the statement cannot be read. From there on, the verdict holds the statement."""
    part, claims = read_file(file)
    kind = string(part["kind"], "the class's kind") if type(part) is dict and "kind" in part else None
    if kind not in kinds:
        raise Undecided(f"unknown class kind {str(kind)[:80]!r}")
    H = kinds[kind].read(part)
    statement = [without_proof(claim) for claim in claims]
    status, reason = check_claims(H, claims, kinds[kind], work)
    return Verdict(status, reason, H.digest, statement, H, kind)


def read_file(file: Json) -> tuple[Json, list[Json]]:
    """The class and the claims, of which there are one or more."""
    require(type(file) is dict and file.get("format") == "ds-certificate", "the format is not ds-certificate")
    if integer(file.get("version"), "version", 1) != 1:
        raise Undecided(f"unknown version {file['version']}")
    record(file, "the file", {"format", "version", "class", "claims"}, ("note",))
    string(file.get("note", ""), "note")
    return file["class"], items(file["claims"], "claims", least=1)


def without_proof(claim: Json) -> Json:
    require(type(claim) is dict and type(claim.get("kind")) is str, "a claim needs a kind: {}", claim)
    return {key: value for key, value in claim.items() if key != "proof"}


def check_claims(H: Any, claims: list[Json], rules: Rules, work: Work) -> tuple[str, str]:
    """VERIFIED if every check returns. One rejected claim rejects the file, however many are undecided."""
    undecided = []
    for i, claim in enumerate(claims):
        name = f"claim {i} {claim['kind'][:80]!r}"
        try:
            check = rules.check_for(claim)
            if check is None:
                raise Undecided("unknown claim kind")
            check(H, claim, work)
        except Rejected as error:
            return "REJECTED", f"{name}: {error}"
        except Undecided as error:
            undecided.append(f"{name}: {error}")
    return ("UNDECIDED", "; ".join(undecided)) if undecided else ("VERIFIED", "")
