"""An output may replace an earlier one of its kind, and never a table that was named by a slip."""

import os
from collections.abc import Collection

from certify.cli.output import require_writable
from certify.support.errors import InputError


def require_same_kind(output: str | None, what: str, suffixes: Collection[str], start: bytes) -> None:
    """Refuse a file that holds something, unless its name or its first bytes are those of a `what`."""
    if output is None or not os.path.isfile(output) or os.path.splitext(output)[1].lower() in suffixes:
        return
    with open(output, "rb") as file:
        if file.read(len(start)) not in (b"", start):
            raise InputError(f"{output} exists and is no {what}; choose another name, or delete it first")


def require_certificate_output(output: str | None, *inputs: str) -> None:
    """A certificate replaces no table and no manifest, as it would in `certify prove -o *.csv`."""
    require_writable(output, *inputs)
    is_manifest = os.path.basename(output or "") == "manifest.json"
    require_same_kind(
        output, "certificate", () if is_manifest else [".json"], b'{\n "format": "ds-certificate"'
    )
