"""The project's own certificates, and the frozen files of version 1."""

import json
import re
from hashlib import sha256

import pytest

from certify.workflows.recipes import read_recipes
from tests.conftest import ROOT

STORED, FROZEN = ROOT / "certificates", ROOT / "tests" / "gate" / "frozen"
DIGESTS = {
    "frozen": "c0c6c0c990d1781e168f54902ef6d115b36e5b8535e7a203d56da15b5b389def",
    "frozen-boxes": "1f9adec7572a83616a641714095aab931a31d8487d47f97398afde84e8ef99e0",
    "frozen-methods": "f7f4dd95a6726d3c2a596c5ab8f9b763186eec29a97a92542fa216ecb56c7056",
    "frozen-measures": "43473e01b1af5451bbd44e8f8e0998e635a754bcf7802c5db377f4f7b36a55f2",
    "frozen-sets": "39ddc120124b56636f89b46d43bdea752579707e005522440d0512dbddfed64a",
    "frozen-spaces": "9a4b82f1395ecc8eab3c4454aa8af9f1c98d44123b0416598ca5d3a609da0ff0",
}


def test_the_gate_passes_and_the_index_lists_every_file(check):
    status, results = check(".", cwd=STORED)
    indexed = re.findall(
        r"^\| \[.*?\]\((.*?\.json)\)", (STORED / "README.md").read_text("utf-8"), re.MULTILINE
    )
    assert status == 0
    assert sorted(indexed) == sorted(read_recipes(STORED)) == [path.removeprefix("./") for path in results]


def test_the_stored_proofs_reach_sums_over_each_kind_of_field():
    claims = [c for name in read_recipes(STORED) for c in json.loads((STORED / name).read_bytes())["claims"]]
    sauer = [claim for claim in claims if claim["kind"] == "sauer"]
    fields = [c["field"] for c in sauer if any(len(step["terms"]) > 1 for step in c["proof"]["steps"])]
    kinds = {(field["characteristic"] > 0, "modulus" in field) for field in fields}
    assert kinds == {(False, False), (True, False), (True, True)}
    assert {claim["list_size"] for claim in sauer} >= {1, 2, 3}


@pytest.mark.parametrize("folder", DIGESTS)
def test_the_frozen_files_pass_and_are_never_regenerated(check, folder):
    """They stand for what users have published. If this fails, restore them; do not change the digest."""
    paths = [path for kind in ("*.json", "*/*.lrat") for path in sorted(FROZEN.with_name(folder).glob(kind))]
    assert sha256(b"".join(path.read_bytes() for path in paths)).hexdigest() == DIGESTS[folder]
    assert check(FROZEN.with_name(folder))[0] == 0


def test_the_frozen_recipes_still_run(certify):
    assert (
        certify("rebuild", FROZEN, "warmuth.json", "lists-ds.json", "density.json", "--check").exit_code == 0
    )
