"""Recipes and `certify rebuild`."""

import json

import pytest

from certify import Certificate, pin, rebuild

RECIPES = """version = 1
["hexagon.json"]
make = ["hexagon"]
run = ["prove"]
["more/corner.json"]
data = "corner.csv"
run = ["dimension", "--no-header", "--kind", "ds"]
["density.json"]
data = "corner.csv"
run = ["orient"]
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def bare(tmp_path):
    folder = tmp_path / "stored"
    folder.mkdir()
    (folder / "corner.csv").write_text("0,0\n0,1\n1,0\n")
    (folder / "recipes.toml").write_text(RECIPES)
    return folder


@pytest.fixture
def stored(bare, certify):
    assert certify("rebuild", "stored").stdout.endswith("\n3 new\n")
    assert certify("pin", "stored").exit_code == 0
    return bare


def test_it_restores_the_same_bytes(stored, certify):
    before = contents(stored)
    (stored / "hexagon.json").unlink()
    (stored / "density.json").write_text("ruined")
    assert certify("rebuild", "stored", "--check").stdout.endswith("\n3 proved\n")
    assert not (stored / "hexagon.json").exists()
    assert certify("rebuild", "stored", "hexagon.json").stdout.endswith("\n1 rebuilt\n")
    assert certify("rebuild", "stored").stdout.endswith("\n2 unchanged, 1 rebuilt\n")
    assert contents(stored) == before


def test_a_path_picks_a_recipe_and_missing_data_is_named(stored, certify):
    assert certify("rebuild", "stored", "stored/hexagon.json").stdout.endswith("\n1 unchanged\n")
    (stored / "corner.csv").unlink()
    done = certify("rebuild", "stored", "density.json")
    assert (done.exit_code, "corner.csv: No such file" in done.stdout) == (2, True)


def test_another_statement_is_written_only_on_request(stored, certify):
    (stored / "recipes.toml").write_text(RECIPES.replace('["prove"]', '["prove", "--list-size", "2"]'))
    before = contents(stored)
    for flags in (["--check"], []):
        done = certify("rebuild", "stored", *flags)
        assert (done.exit_code, contents(stored)) == (1, before)
        assert "the 1-DS dimension is at most 2" in done.stdout
        assert "the 2-DS dimension is at most 1" in done.stdout
    assert certify("rebuild", "stored", "--replace").exit_code == 0
    assert [path.name for path, data in contents(stored).items() if before[path] != data] == ["hexagon.json"]


def test_a_generator_that_proves_less_fails_the_check(stored, certify, monkeypatch):
    from certify.measures.record import Measure

    claims = Measure.claims
    monkeypatch.setattr(Measure, "claims", lambda *arguments: claims(*arguments)[:1])
    done = certify("rebuild", "stored", "--check")
    assert (done.exit_code, "claim 2 is dropped" in done.stdout) == (1, True)


def test_the_check_needs_a_recipe_for_each_pin_and_a_pin_for_each_recipe(stored, certify):
    (stored / "recipes.toml").write_text(RECIPES.replace("density.json", "other.json"))
    done = certify("rebuild", "stored", "--check")
    assert done.exit_code == 1
    assert "other.json\n  it has a recipe, but is not pinned" in done.stdout
    assert "density.json\n  it is pinned, but has no recipe" in done.stdout


def test_unpinned_files_are_not_written_over(bare, certify, sample):
    kept = sample("valid-gf5", "stored/hexagon.json").read_bytes()
    (bare / "density.json").write_text("my notes")
    assert certify("rebuild", "stored").exit_code == 1
    assert ((bare / "hexagon.json").read_bytes(), (bare / "density.json").read_text()) == (kept, "my notes")


def recipe(name="a.json", **parts):
    parts = parts if "make" in parts else {"data": "corner.csv"} | parts
    lines = [f"{key} = {json.dumps(value)}" for key, value in ({"run": ["prove"]} | parts).items()]
    return "\n".join(["version = 1", f"[{json.dumps(name)}]", *lines])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (recipe(run=["touch", "ran"]), "must start with one of"),
        (recipe(run=["rebuild", "."]), "must start with one of"),
        (recipe(run="prove; touch ran"), "list of strings"),
        (recipe(run=[]), "list of strings"),
        (recipe(run=["prove", "--field", "Q", "; touch ran"]), "unexpected extra argument"),
        (recipe(run=["prove", "-o", "corner.csv"]), "cannot use -o"),
        (recipe(run=["prove", "-oran"]), "cannot use -o"),
        (recipe(run=["prove", "--scheduler="]), "cannot use --scheduler"),
        (recipe(run=["dimension", "--time-limit", "1"]), "cannot use --time-limit"),
        (recipe(run=["prove", "--help"]), "cannot use --help"),
        (recipe(make=["hexagon", "--output=ran"]), "cannot use --output"),
        (recipe(make=["$(touch ran)"]), "not a family"),
        (recipe(make=["product", "-"]), "standard input"),
        (recipe(make=["hexagon"], data="corner.csv"), "one of `make` and `data`"),
        (recipe(shell="touch ran"), "nothing else"),
        (recipe(data="/corner.csv"), "starts at the folder"),
        (recipe(data="absent.csv"), "absent.csv"),
        (recipe(data="./a.json"), "also a recipe's data"),
        (recipe("../a.json"), "inside the folder"),
        (recipe("manifest.json"), "inside the folder"),
        (recipe("corner.csv"), "inside the folder"),
        (recipe().replace("version = 1", "version = true"), "version = 1"),
        (recipe() + '\n["a.json"]', "twice"),
        ("version = 1", "no recipe"),
    ],
    ids=range(24),
)
def test_a_recipe_is_only_data(bare, certify, tmp_path, text, reason):
    (bare / "recipes.toml").write_text(text)
    before = contents(tmp_path)
    done = certify("rebuild", "stored", "--replace")
    assert (done.exit_code, reason in done.output, contents(tmp_path)) == (2, True, before), done.output


def test_a_profile_keeps_to_its_pinned_claims(tmp_path):
    """As for a folder that was pinned before a release added a measure."""
    (tmp_path / "recipes.toml").write_text('version = 1\n["a.json"]\nmake = ["hexagon"]\nrun = ["profile"]\n')
    assert rebuild(tmp_path)
    whole = Certificate.load(tmp_path / "a.json")
    Certificate(whole.hypotheses, whole.claims[:3]).save(tmp_path / "a.json", force=True)
    pin(tmp_path)
    assert rebuild(tmp_path, check=True)
    assert [result.outcome for result in rebuild(tmp_path).results] == ["unchanged"]
    assert [result.outcome for result in rebuild(tmp_path, replace=True).results] == ["replaced"]


def test_a_recipe_of_find_reads_its_files_with_the_flags_of_the_command(tmp_path):
    # Without the flags, these two columns could be edges, and the first line a header.
    (tmp_path / "path.csv").write_text("0,1\n2,1\n2,0\n")
    words = "find -n 2 -k 3 --within path.csv --input-format csv --no-header --at-most ds=1 --largest"
    (tmp_path / "recipes.toml").write_text(f'version = 1\n["path.json"]\nrun = {json.dumps(words.split())}\n')
    rebuild(tmp_path)
    (claim,) = json.loads((tmp_path / "path.json").read_text())["claims"]
    assert sorted(claim["proof"]["rows"]) == [[0, 1], [2, 0], [2, 1]]
