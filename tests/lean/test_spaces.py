"""Boxes, lemmas, parts, the census and the further methods: the two checkers agree on forgeries."""

import random
from collections import Counter

import pytest

import checker
from checker import verified
from tests.fuzzing import edits, seeds, spaces
from tests.lean.test_kinds import agree

SEEDS = [
    spaces.written_example,
    spaces.proof_from_lemmas,
    seeds.method_certificate,
    seeds.teaching_certificate,
]


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed.__name__)
def test_mutations(check_all, seed):
    rng = random.Random(0)
    valid = sorted({seed(rng) for _ in range(30)})
    files = [*valid, *sorted({edits.edited(rng, rng.choice(valid)) for _ in range(500)})]
    verdicts = list(map(checker.check_bytes, files))
    for data, verdict, report in zip(files, verdicts, check_all(files), strict=True):
        assert agree(verdict, report), (report, verdict.reason, data)
    assert all(verdicts[: len(valid)])
    assert Counter(verdict.status for verdict in verdicts)["REJECTED"] >= 100


def test_damaged_parts(program, tmp_path):
    rng, path, statuses = random.Random(1), tmp_path / "a.json", Counter()
    (tmp_path / "a.json.parts").mkdir()
    for _ in range(20):
        data, _, part = spaces.with_a_part(rng, spaces.written_example(rng)).partition(b"\0")
        path.write_bytes(data)
        for version in [part, *(spaces.edited_part(rng, part) for _ in range(5))] if part else []:
            (tmp_path / "a.json.parts" / f"{spaces.PART}.lrat").write_bytes(version)
            status = checker.check(path, jobs=1).status
            assert verified.run(path).status == status, (data, version)
            statuses[status] += 1
    assert min(statuses["VERIFIED"], statuses["REJECTED"]) >= 10


@pytest.mark.parametrize("in_its_place", [lambda part: None, lambda part: part.symlink_to("../moved.lrat")])
def test_a_part_that_is_missing_or_a_link_is_never_verified(program, tmp_path, in_its_place):
    rng = random.Random(0)
    data, _, part = spaces.with_a_part(rng, spaces.proof_from_lemmas(rng)).partition(b"\0")
    (path := tmp_path / "a.json").write_bytes(data)
    (tmp_path / "a.json.parts").mkdir()
    (place := tmp_path / "a.json.parts" / f"{spaces.PART}.lrat").write_bytes(part)
    assert verified.run(path)
    place.rename(tmp_path / "moved.lrat")
    in_its_place(place)
    assert verified.run(path).status == "UNDECIDED"
