"""Saving a certificate where an earlier one lies, so that no finished work is lost.

docs/proving.md states the rule. Only the statements of the two are compared, never their proofs.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from errno import EEXIST
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import checker
from certify.model.checking import judge
from certify.model.parts import gather, parts_replaced
from certify.support.output import OutputExistsError, StrPath, require_writable, write_fresh, write_output
from certify.support.progress import waiting
from certify.support.wording import option
from checker.core.syntax.errors import Undecided
from checker.statement import read_statement

if TYPE_CHECKING:
    from certify.model.certificate import Certificate

Statement = dict[str, Any]  # a claim without its proof
Outcome = Literal["replace", "keep", "refuse"]
KEPT = "{} already proves more than this run did, so it is left as it was"


@dataclass(frozen=True)
class Sought:
    """The question of `find` that a class was found for. Its certificate does not show that.

    `space` and `conditions` are as a certificate with the claim `none` would have them. If the search was
    stopped, and the class is only the best so far, `stopped_short_of` says what it was looking for.
    """

    space: dict[str, Any]
    conditions: Statement
    stopped_short_of: Literal["largest", "smallest"] | None = None


Origin = Literal["merge"] | Sought


def store(certificate: "Certificate", path: StrPath, *, force: bool = False) -> bool:
    """Check a certificate and write it. Return False if the file is kept because it proves all that and more.

    If each of the two proves something that would be lost, `OutputExistsError` is raised. The result of a
    search is then saved under another name, which the error gives.
    """
    certificate.verified()
    require_writable(path, "certificate", force=force)
    outcome = "replace" if force or not os.path.isfile(path) else _judged_outcome(certificate, path)
    if outcome == "replace":
        write(certificate, path, force=force)
    elif outcome == "refuse":
        raise _refusal(certificate, Path(path))
    return outcome == "replace"


def write(certificate: "Certificate", path: StrPath, *, force: bool) -> None:
    """Write the file, with any parts, whatever the certificate that lies there proves."""
    with parts_replaced(path, certificate.data, certificate.parts):
        write_output(path, certificate.data, force=force)


def store_fresh(certificate: "Certificate", names: Iterable[StrPath]) -> Path:
    """Check a certificate, and write it under the first name that is free."""
    path = write_fresh(names, certificate.verified().data)
    if certificate.parts is not None:
        gather(certificate.parts.files(certificate.data), Path(checker.parts_folder(path)))
    return path


def _judged_outcome(new: "Certificate", path: StrPath) -> Outcome:
    """An earlier certificate is checked only if it stands in the way. A rejected one proves nothing."""
    try:
        data = checker.read_file(path)
    except Undecided:
        return "refuse" if _is_cautious(new) else "replace"
    if data == new.data:
        return "replace"
    if (old := read_statement(data)) is None:
        outcome: Outcome = "refuse" if _is_cautious(new) else "replace"
    else:
        outcome = _outcome(new, old, data)
    if outcome == "replace":
        return outcome
    with waiting("Checking the earlier certificate"):
        verdict = judge(data, limit_work=True, parts=checker.parts_folder(path)).verdict
    if verdict.status == "REJECTED":
        return "replace"
    return outcome if verdict else "refuse"


def _outcome(new: "Certificate", old: checker.Verdict, data: bytes) -> Outcome:
    ours = new.verdict.claims
    if isinstance(new.origin, Sought) and ours[0]["kind"] == "some":  # its statement does not show its class
        return _outcome_of_find(new, new.origin, old, data)
    if _same_class(new, old, data):
        if _all_follow(old.claims, ours):
            return "replace"
        if _all_follow(ours, old.claims):
            # Keeping a file with other names would show the user a class that is not theirs.
            return "keep" if _names(old) == _names(new.verdict) else "refuse"
        return "refuse" if _is_cautious(new) else "replace"
    if new.origin is None:
        # The user's class has changed. A search that gave up may still replace one that got no further.
        got_further = not _questions(old.claims) <= _questions(ours)
        return "refuse" if _is_cautious(new) and got_further else "replace"
    if new.origin == "merge":
        return "refuse"
    return _outcome_of_find(new, new.origin, old, data)


def _outcome_of_find(new: "Certificate", sought: Sought, old: checker.Verdict, data: bytes) -> Outcome:
    """For a class that `find` gave, where the earlier certificate is about another class or about a space."""
    goal = sought.stopped_short_of
    settled = {claim["kind"] for claim in old.claims if _any_size(claim) == _any_size(sought.conditions)}
    settled &= {"largest", "smallest"}
    if settled and json.loads(data)["class"] == sought.space:
        return "keep" if goal in settled else "refuse"
    if goal is None:
        return "replace"
    if old.claims == new.verdict.claims:
        (space, ours), (other_space, theirs) = _space_and_size(new.data), _space_and_size(data)
        if space == other_space:  # an earlier best so far
            worse = ours < theirs if goal == "largest" else ours > theirs
            return "keep" if worse else "replace"
    return "refuse"


def _space_and_size(data: bytes) -> tuple[Statement, int]:
    """For a certificate about a table, or one with the claim `some`: where its class lies, and its rows."""
    file = json.loads(data)
    with suppress(KeyError, TypeError):  # the earlier file is not yet checked, and may be malformed
        rows = file["class"].pop("rows", None) or file["claims"][0]["proof"]["rows"]
        return file["class"] | {"names": None}, len(rows)
    return {}, 0


def _is_cautious(certificate: "Certificate") -> bool:
    """Whether a merge made it, or a stopped search, which leaves a dimension with only a lower bound."""
    if (origin := certificate.origin) is not None:
        return origin == "merge" or origin.stopped_short_of is not None
    claims = certificate.verdict.claims
    floors = [claim for claim in claims if claim["kind"].endswith("-at-least")]
    return not _all_follow([c | {"kind": c["kind"].replace("-at-least", "-at-most")} for c in floors], claims)


def _same_class(new: "Certificate", old: checker.Verdict, data: bytes) -> bool:
    """One class has two digests, as a table and as a family of sets."""
    if {old.class_kind, new.verdict.class_kind} == {None, "sets"}:
        return bool(new._subject_of(data) == new.hypotheses)
    return old.class_sha256 == new.verdict.class_sha256


def _names(verdict: checker.Verdict) -> Any:
    return getattr(verdict.hypotheses, "names", None)


def _questions(claims: Iterable[Statement]) -> set[str]:
    return {f"{claim['kind']} {claim.get('list_size')}" for claim in claims}


def _all_follow(claims: Iterable[Statement], known: list[Statement]) -> bool:
    return all(any(_implies(fact, claim) for fact in known) for claim in claims)


def _implies(fact: Statement, claim: Statement) -> bool:
    """Whether one statement gives another about the same class, by no more than a comparison of numbers."""
    if fact == claim:
        return True
    try:
        if claim["kind"] == "none" and fact["kind"] in ("none", "largest"):
            return _any_size(fact) == _any_size(claim) and _least_refuted(fact) <= _least_refuted(claim)
        key = "degree" if claim["kind"] == "sauer" else "value"
        if fact | {key: None} != claim | {key: None}:
            return False
        if claim["kind"].endswith("-at-least"):
            return _number(fact[key]) >= _number(claim[key])
        is_ceiling = claim["kind"].endswith("-at-most") or key == "degree"
        return is_ceiling and _number(fact[key]) <= _number(claim[key])
    except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError):
        return False  # the earlier file is not yet checked, and may be malformed


def _number(value: int | str) -> Fraction:
    """A bound's value. A fraction is written as a string, which would compare letter by letter."""
    return Fraction(*map(int, str(value).split("/")))


def _least_refuted(claim: Statement) -> int:
    """The size from which a claim about a space says that no class meets its conditions."""
    return int(claim["value"] + 1 if claim["kind"] == "largest" else claim["at_least"].get("size", 1))


def _any_size(claim: Statement) -> Statement:
    """The conditions of a claim about a space, without the least size."""
    at_least = claim.get("at_least")
    if isinstance(at_least, dict):
        at_least = {measure: value for measure, value in at_least.items() if measure != "size"}
    return claim | {"kind": None, "value": None, "at_least": at_least}


def _refusal(certificate: "Certificate", path: Path) -> OutputExistsError:
    force = option("force", True)
    if certificate.origin == "merge":
        why = (
            "the file is about another class, or has claims that the merge lacks; "
            f"choose another name, or give {force} to replace it"
        )
    else:
        beside = store_fresh(certificate, (path.with_stem(f"{path.stem}-{i}") for i in count(2)))
        why = (
            f"the file proves something that this run did not, so only {force} replaces it. "
            f"The new certificate is saved as {beside}"
        )
    return OutputExistsError(EEXIST, why, os.fspath(path))
