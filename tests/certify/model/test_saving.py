"""No finished proof, and no edited report, gives way to a rerun."""

import json
import re
from pathlib import Path

import pytest

import certify
import checker
from certify import Certificate, OutputExistsError, families

LARGEST = "find -n 2 -k 4 --at-most natarajan=1 --largest --workers 1 -o L.json"


def exact(H, kind="ds"):
    return certify.dimension(H, kind=kind, certificate=True).certificate


def stopped(H, kind="ds"):
    """What a search leaves when it is stopped: the lower bound alone."""
    return Certificate(H, json.loads(exact(H, kind).data)["claims"][:1])


@pytest.fixture
def stop_search(monkeypatch):
    """Make `find` run out of time as soon as it has the given class."""
    from certify.extremal.evidence import evidence
    from certify.extremal.search import Search
    from certify.running.clock import OutOfTime

    def stop_at(rows, reason=OutOfTime):
        def run(search, runner):
            H = certify.HypothesisClass.from_labels(rows, 4)
            search.best = evidence(H, search.question)
            raise reason

        monkeypatch.setattr(Search, "run", run)

    return stop_at


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_stopped_find_keeps_the_finished_proof(shell, stop_search, interrupted):
    shell(LARGEST)
    finished = Path("L.json").read_bytes()
    stop_search([[0, 0], [0, 1]], *[KeyboardInterrupt] * interrupted)
    assert "already proves more" in shell(LARGEST, status=130 * interrupted).stderr
    assert Path("L.json").read_bytes() == finished
    shell(LARGEST, "--force", status=130 * interrupted)
    assert len(Certificate.load("L.json").hypotheses) == 2


def test_a_stopped_find_replaces_only_a_smaller_class(shell, stop_search):
    for size, kept in (2, 2), (1, 2), (3, 3):
        stop_search([[0, a] for a in range(size)])
        shell(LARGEST)
        assert len(Certificate.load("L.json").hypotheses) == kept


def test_a_stopped_find_is_saved_beside_the_answer_to_another_question(shell, stop_search):
    shell(LARGEST.replace("-k 4", "-k 3"))
    finished = Path("L.json").read_bytes()
    stop_search([[0, 0], [0, 1]])
    assert "saved as L-2.json" in shell.refusal(LARGEST)
    assert (Path("L.json").read_bytes(), len(Certificate.load("L-2.json").hypotheses)) == (finished, 2)


def test_a_weaker_question_keeps_the_largest_and_another_question_replaces_it(shell):
    shell(LARGEST)
    finished, plain = Path("L.json").read_bytes(), LARGEST.replace("--largest", "")
    assert "saved as L-2.json" in shell.refusal(plain, "--at-least", "size=5")
    assert "already proves more" in shell(plain, "--at-least", "size=12").stderr
    assert Path("L.json").read_bytes() == finished
    shell(plain, "--at-least", "ds=2")
    assert "ds-at-least" in Path("L.json").read_text()


def test_a_weaker_certificate_leaves_a_stronger_one(tmp_path):
    path, H = tmp_path / "c.json", families.hexagon()
    stopped(H).save(path)
    certify.prove(H).save(path)
    for weaker in stopped(H), exact(H):
        with pytest.warns(UserWarning, match="already proves more"):
            weaker.save(path)
    assert path.read_bytes() == certify.prove(H).data
    stopped(H).save(path, force=True)
    assert path.read_bytes() == stopped(H).data


@pytest.mark.parametrize("new", [stopped(families.hexagon(), "natarajan"), stopped(families.cube(2))])
def test_a_stopped_search_is_saved_beside_what_it_would_lose(tmp_path, new):
    exact(families.hexagon()).save(path := tmp_path / "c.json")
    with pytest.raises(OutputExistsError, match=r"force=True.*c-2\.json"):
        new.save(path)
    assert (path.read_bytes(), (tmp_path / "c-2.json").read_bytes()) == (
        exact(families.hexagon()).data,
        new.data,
    )


def test_a_changed_class_or_question_replaces_the_old_certificate(tmp_path):
    path, H, G = tmp_path / "c.json", families.hexagon(), families.cube(2)
    for new in stopped(G), stopped(H), certify.prove(H), exact(G), exact(G, "natarajan"):
        new.save(path)
        assert path.read_bytes() == new.data


def test_a_certificate_with_other_names_does_not_stand_for_the_new_one(shell):
    shell("prove pets.csv -o c.json")
    Path("pets.csv").write_text(Path("pets.csv").read_text().replace("cover", "coat"))
    assert "saved as c-2.json" in shell.refusal("dimension pets.csv -o c.json")


def test_a_rejected_certificate_protects_nothing(tmp_path):
    H, path = families.hexagon(), tmp_path / "c.json"
    forged = json.loads(certify.prove(H).data)
    forged["claims"][0]["proof"]["steps"].pop()
    path.write_text(json.dumps(forged))
    assert checker.check(path).status == "REJECTED"
    stopped(H).save(path)
    assert path.read_bytes() == stopped(H).data


def test_a_certificate_of_a_later_release_is_not_lost_to_a_stopped_search(tmp_path):
    H, path = families.hexagon(), tmp_path / "c.json"
    path.write_text(json.dumps(json.loads(exact(H).data) | {"version": 2}))
    with pytest.raises(OutputExistsError):
        stopped(H).save(path)


def test_a_merge_replaces_only_what_it_contains(shell):
    H = families.hexagon()
    parts = {"a": exact(H), "b": exact(H, "natarajan"), "c": exact(H, "graph"), "d": exact(families.cube(2))}
    for name, part in parts.items():
        part.save(f"{name}.json")
    for name in "cd":
        assert "--force" in shell.refusal(f"merge a.json b.json -o {name}.json")
        with pytest.raises(OutputExistsError):
            certify.merge("a.json", "b.json").save(f"{name}.json")
        assert Path(f"{name}.json").read_bytes() == parts[name].data
    shell("merge a.json b.json -o a.json")
    assert len(Certificate.load("a.json").statements) == 4


def test_a_merge_into_a_table_replaces_the_same_class_as_sets(shell):
    family = certify.SetFamily.from_lists([[0], [1], [0, 1]], 2)
    exact(family).save("sets.json")
    exact(family.table(), "natarajan").save("table.json")
    shell("merge sets.json table.json -o sets.json")
    assert len(Certificate.load("sets.json").statements) == 4


@pytest.mark.parametrize("output", ["r.txt", "r.tex", "r.tex --fragment", "r.html", "R.lean"])
def test_an_edited_report_is_the_users_file(shell, output):
    shell("prove pets.csv -o c.json")
    shell(f"show c.json --claims ds -o {output}")
    shell(f"show c.json -o {output}")
    path = Path(output.split()[0])
    ours = path.read_text()
    lines = ours.splitlines(keepends=True)
    edited = "".join([*lines[:5], "A remark of mine.\n", *lines[5:]])
    for text, reason in (edited, "has been edited"), (re.sub(r", checksum \w+", "", ours), "0.2.0"):
        path.write_text(text)
        assert reason in shell.refusal(f"show c.json -o {output}")
        assert path.read_text() == text
    shell(f"show c.json -o {output} --force")
    assert path.read_text() == ours
