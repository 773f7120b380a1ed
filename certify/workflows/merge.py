"""`certify.merge`: one certificate with the claims of several."""

import json
import os
from typing import cast

from certify.dimensions.prover import Effort, Proof
from certify.measures.shattering import DS
from certify.model.certificate import Certificate, Claim, as_certificate
from certify.model.classes import HypothesisClass, SetFamily
from certify.model.parts import Parts
from certify.running.runner import Runner
from certify.support.errors import InputError
from certify.support.output import StrPath


def merge(*certificates: Certificate | StrPath, limit_work: bool = True) -> Certificate:
    """Join certificates about one class. A statement that several of them prove is kept once.

    Those that name the columns or labels must name them alike. If some hold the class as a table and
    some as sets, the result holds the table.

    Parameters
    ----------
    *certificates
        Each is a `Certificate` or the name of its file.
    limit_work
        Whether the checker may give up on a certificate that takes very long.

    Returns
    -------
    Certificate
        One with all their claims, verified.

    Raises
    ------
    InputError
        If they are about different classes, or name one differently.
    NotVerifiedError
        If one of them does not verify.

    Examples
    --------
    >>> from certify import dimension, families
    >>> parts = [dimension(families.hexagon(), kind=kind, certificate=True) for kind in ("natarajan", "ds")]
    >>> merge(*(part.certificate for part in parts))
    <Certificate for 6 rows: natarajan-at-least, natarajan-at-most, ds-at-least, ds-at-most>
    """
    if not certificates:
        raise InputError("there is no certificate to merge")
    parts = [as_certificate(given, limit_work=limit_work) for given in certificates]
    if tables := [part.hypotheses for part in parts if isinstance(part.hypotheses, HypothesisClass)]:
        parts = [_as_table(part) if _holds_as_sets(part, tables[0]) else part for part in parts]
    titles = [
        f"certificate {i}" if isinstance(given, Certificate) else os.fspath(given)
        for i, given in enumerate(certificates, 1)
    ]
    digests = [str(part.verdict.class_sha256) for part in parts]
    for title, digest in zip(titles, digests, strict=True):
        if digest != digests[0]:
            raise InputError(
                f"{titles[0]} and {title} are about different classes: "
                f"their digests begin {digests[0][:12]} and {digest[:12]}"
            )
    files = [json.loads(part.data) for part in parts]
    named = [i for i, file in enumerate(files) if file["class"].get("names")]
    for i in named:
        # Two tables can number to the same rows, and a claim would then be shown under the other's names.
        if files[i]["class"]["names"] != files[named[0]]["class"]["names"]:
            raise InputError(
                f"{titles[named[0]]} and {titles[i]} have the same rows under different names; "
                "make both from one file"
            )
    claims: dict[str, Claim] = {}
    for part, file in zip(parts, files, strict=True):
        for statement, claim in zip(part.statements, file["claims"], strict=True):
            claims.setdefault(json.dumps(statement, sort_keys=True), claim)
    H = parts[min(named, default=0)].hypotheses
    files_beside = [file for part in parts if part.parts for file in part.parts.files(part.data)]
    return Certificate(H, list(claims.values()), origin="merge", parts=Parts.of(files_beside)).verified()


def _holds_as_sets(part: Certificate, table: HypothesisClass) -> bool:
    return isinstance(part.hypotheses, SetFamily) and part.hypotheses == table


def _as_table(part: Certificate) -> Certificate:
    """The same statements about the family's table. A table has other twins, so we search again."""
    table, claims = cast(SetFamily, part.hypotheses).table(), []
    for claim in json.loads(part.data)["claims"]:
        prover = DS.prover(table, claim["list_size"])
        with Runner() as runner:
            if claim["kind"] == "ds-at-least":
                proof: Proof | None = prover.proof(tuple(claim["proof"]["coordinates"]))
            else:
                proof = prover.refute(claim["value"], Effort(runner))
        claims.append(claim | {"proof": proof})
    return Certificate(table, claims)
