"""`certify.merge`: one certificate with the claims of several."""

import json
import os

from certify.model.certificate import Certificate, Claim, as_certificate
from certify.support.errors import InputError
from certify.support.output import StrPath


def merge(*certificates: Certificate | StrPath, limit_work: bool = True) -> Certificate:
    """Join certificates about one class. A statement that several of them prove is kept once.

    Those that name the columns or labels must name them alike.

    >>> from certify import dimension, families
    >>> parts = [dimension(families.hexagon(), kind=kind, certificate=True) for kind in ("natarajan", "ds")]
    >>> merge(*(part.certificate for part in parts))
    <Certificate for 6 rows: natarajan-at-least, natarajan-at-most, ds-at-least, ds-at-most>
    """
    if not certificates:
        raise InputError("there is no certificate to merge")
    parts = [as_certificate(given, limit_work=limit_work) for given in certificates]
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
    return Certificate(parts[min(named, default=0)].hypotheses, list(claims.values())).verified()
