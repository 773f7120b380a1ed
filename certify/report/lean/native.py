"""Write any certificate as Lean theorems, which the verified checker proves by compiled evaluation.

The file holds the certificate, and `checker/lean/SauerNative` states its claims. So no kind of claim needs
code here.
"""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from certify.model.json_layout import lay_out
from certify.report.marks import marked
from certify.support.errors import InputError

MAX_BYTES = 2**25  # Lean holds the certificate as one string, at about 60 bytes of memory for each

_TRUST = """\
-- Beside Lean's three standard axioms, these theorems use one more, which `native_decide` adds. It says that
-- the verified checker accepts the certificate below, and Lean takes the word of compiled code for it. So
-- you trust Lean's compiler and runtime as well as its kernel, as with `bv_decide`. The file prints the
-- axiom's name. The claims stand at the end."""


def export(data: bytes, claims: Mapping[int, dict[str, Any]], digest: str) -> str:
    """The file for some claims, by their indices, of the verified certificate with these bytes."""
    file = json.loads(data) | {"claims": list(claims.values())}
    text = lay_out(file).decode()
    if '"part":' in text:
        raise InputError(
            "a Lean file must hold the whole proof, and this one has parts in other files; "
            "`certify-check --lean` checks it with the same verified code"
        )
    if len(text) > MAX_BYTES:
        raise InputError(
            f"the claims take {len(text):,} bytes, past the limit of {MAX_BYTES:,} for a Lean file; "
            "`certify-check --lean` checks them with the same verified code"
        )
    statements = {
        f"claim_{i}": json.dumps({key: value for key, value in claim.items() if key != "proof"})
        for i, claim in claims.items()
    }
    # The name depends on what is said, and not on how it is proved. Other claims about the class get another.
    namespace = "Claims_" + sha256(json.dumps([digest, statements]).encode()).hexdigest()[:8]
    named = ",\n".join(f"  {name} : {_literal(statement)}" for name, statement in statements.items())
    blocks = [
        f"-- {marked('lean')}\n-- Class {digest}\n{_TRUST}\nimport SauerNative",
        f"namespace {namespace}\nopen Sauer",
        f"def certificate : String := {_literal(text)}",
        f'theorems_of certificate about "{digest}" where\n{named}',
        "\n".join([*(f"#check {name}" for name in statements), "#print axioms verified"]),
        f"end {namespace}\n",
    ]
    return "\n\n".join(blocks)


def _literal(text: str) -> str:
    """JSON as a raw string of Lean. Only a `#` could end it early, and JSON has another spelling for that."""
    return 'r#"' + text.replace("#", "\\u0023") + '"#'
