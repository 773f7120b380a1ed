"""The manifest: the pinned statement of each certificate in a folder. docs/gate.md gives its format."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field

from checker import read_file
from checker.core.syntax.errors import Rejected, Undecided, require
from checker.core.syntax.parsing import Json, parse
from checker.core.syntax.shapes import integer, items, record, string
from checker.results import Result, Statement

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    """The well-formed entries, which are None if the file as a whole is at fault, and every fault."""

    pinned: dict[str, Statement] | None
    faults: list[Result] = field(default_factory=list)


def stays_inside(name: str) -> bool:
    r"""Whether a name is the one spelling of a path below a folder, on every system.

    >>> [stays_inside(name) for name in ("a/b.json", "../b.json", "/b.json", "./b.json", "a\\b", "C:b")]
    [True, False, False, False, False, False]
    """
    return not re.search(r"[\\\0]|^[A-Za-z]:", name) and not {"", ".", ".."} & set(name.split("/"))


def pinned_name(on_disk: str) -> str:
    """A file's name as a manifest has it: its bytes read as UTF-8, whatever the locale."""
    return on_disk if os.name == "nt" else os.fsencode(on_disk).decode("utf-8", "surrogateescape")


def path_of(folder: str, name: str) -> str:
    """Where the file is that a manifest calls `name`."""
    with suppress(UnicodeError):  # no file has such a name, and it is reported as it stands
        name = name if os.name == "nt" else os.fsdecode(name.encode("utf-8", "surrogateescape"))
    return os.path.join(folder, name)


def read_manifest(folder: str) -> Manifest:
    path = os.path.join(folder, MANIFEST)
    try:
        require(os.path.lexists(path), "the folder has no manifest; `certify pin` writes one")
        require(os.path.isfile(path) and not os.path.islink(path), "the manifest must be a regular file")
        entries = _entries(parse(read_file(path)))
    except OSError as error:
        return Manifest(None, [Result(path, "UNREADABLE", error.strerror or str(error))])
    except (Rejected, Undecided) as error:
        status = "REJECTED" if isinstance(error, Rejected) else "UNDECIDED"
        return Manifest(None, [Result(path, status, str(error))])
    pinned, faults = {}, []
    for name, entry in entries.items():
        try:
            pinned[name] = _statement(name, entry)
        except Rejected as error:
            faults.append(Result(path, "REJECTED", f"the entry {name[:200]!r}: {error}"))
    return Manifest(pinned, faults)


def _entries(file: Json) -> Json:
    require(type(file) is dict and file.get("format") == "ds-manifest", "the format is not ds-manifest")
    if integer(file.get("version"), "version", 1) != 1:
        raise Undecided(f"unknown manifest version {file['version']}")
    entries = record(file, "the manifest", {"format", "version", "certificates"})["certificates"]
    require(type(entries) is dict, "certificates must be an object, not {}", entries)
    return entries


def _statement(name: str, entry: Json) -> Statement:
    require(stays_inside(name), "a path must stay inside the folder, with single / and no . or .. in it")
    require(name != MANIFEST, "the manifest cannot pin itself")
    record(entry, "it", {"class_sha256", "claims"})
    digest = string(entry["class_sha256"], "class_sha256")
    require(bool(re.fullmatch("[0-9a-f]{64}", digest)), "class_sha256 must be a digest, not {}", digest)
    for claim in items(entry["claims"], "claims", 1):
        require(type(claim) is dict and type(claim.get("kind")) is str, "a claim needs a kind: {}", claim)
        require("proof" not in claim, "a pinned claim has no proof")
    return Statement(digest, entry["claims"])


def manifest_bytes(pinned: dict[str, Statement]) -> bytes:
    """A manifest with one claim a line, so that a review shows just the claims that changed."""
    entries = []
    for name, statement in sorted(pinned.items()):
        claims = ",\n".join(f"    {_claim_line(claim)}" for claim in statement.claims)
        digest = f'"class_sha256": "{statement.class_sha256}"'
        entries.append(f'  {json.dumps(name)}: {{\n   {digest},\n   "claims": [\n{claims}\n   ]\n  }}')
    body = ",\n".join(entries)
    return f'{{\n "format": "ds-manifest",\n "version": 1,\n "certificates": {{\n{body}\n }}\n}}\n'.encode()


def _claim_line(claim: Json) -> str:
    """The keys have one order, whatever the certificate's, so that one statement has one text."""
    in_order = json.loads(json.dumps(claim, sort_keys=True))
    return json.dumps({key: claim[key] for key in ("kind", "list_size") if key in claim} | in_order)
