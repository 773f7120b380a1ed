from pathlib import Path

import numpy as np
import pytest

import checker
from certify import families
from certify.io.writing import write_class


def test_orient_answers_in_the_users_names_and_certifies(shell):
    result = shell.json("orient pets.csv --edges -o pets.json")
    assert (result["density"], result["max_outdegree"], result["densest_size"]) == ("2/3", 1, 3)
    edges = [(e["point"], e["pattern"], sorted(e["kept"] + e["left_out"])) for e in result["edges"]]
    assert edges == [
        ("legs", ["fur", None, "cave"], ["2", "4"]),
        ("home", ["fur", "4", None], ["cave", "den"]),
    ]
    verdict = checker.check("pets.json")
    assert verdict
    assert verdict.claims == [{"kind": "density", "list_size": 1, "value": "2/3", "max_outdegree": 1}]
    text = shell("orient pets.csv --edges").stdout
    assert "2/3, about 0.6667" in text
    assert "(fur, *, cave) at legs keeps" in text


def test_orient_never_writes_over_its_input(shell):
    assert "also the input" in shell.refusal("orient pets.csv -o pets.csv")


def test_orient_certifies_the_mushroom_table(shell, data_folder):
    result = shell.json("orient -o mushroom.json", data_folder / "tables/agaricus-lepiota.data")
    assert 0 < result["max_outdegree"] <= 9  # its DS dimension
    assert checker.check("mushroom.json")


@pytest.mark.parametrize(
    "data",
    [
        b"point,label\nlegs,4\n",
        b"\xef\xbb\xbfPoint;Label\r\n legs ;4.0\r\n\r\n",
        b",label,point\n0,4,legs\n1,4,legs",
        '"point"\t"label"\n"legs"\t"4"\n'.encode("utf-16"),
    ],
)
def test_learn_reads_samples_as_people_save_them(shell, data):
    Path("s.csv").write_bytes(data)
    result = shell.json("learn pets.csv --sample s.csv --list-size 2")
    assert result["predictions"] == [["fur"], ["4"], ["cave", "den"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "s.csv: "),
        ("legs,4\nhome,den\n", "s.csv: the first line must be point,label, not 'legs,4'"),
        ("point,label\nlegs,4\nhome,\n", "s.csv: line 3 has no label"),
        ("point,label\nlegs,4\nlegs,4\nhome,den,cave\n", "s.csv: line 4 has 3 cells"),
        ("point,label\nlegs,4\n\n1,4\n", "s.csv: line 4: the class has no point '1'; points go by name"),
        ("point,label\nlegs,3\n", "line 2: no row of the class fits the sample: none has label '3' at"),
        ("point,label\nlegs,2\ncover,fur\nhome,den\n", "lines 2, 4: no row of the class fits"),
        ("point,label\nlegs,2\nlegs,4\n", "label '2' at point 'legs' and label '4' at point 'legs'"),
        ("point,label\n\x1b[2J,4\n", r"no point '\x1b[2J'"),
    ],
)
def test_learn_names_what_is_wrong_with_a_sample(shell, text, message):
    Path("s.csv").write_text(text)
    assert message in shell.refusal("learn pets.csv --sample s.csv")


def test_learn_with_a_prior_a_test_and_standard_input(shell):
    Path("prior.csv").write_text("point,label\nhome,den\nlegs,0\n")
    Path("test.csv").write_text("point,label\nhome,den\nhome,cave\ncover,fur\ncover,fur\n")
    result = shell(
        "learn pets.csv --sample - --prior prior.csv --test test.csv", input="point,label\ncover,fur"
    )
    assert result.stdout.endswith("cover  fur (in the sample)\nlegs   (none)\nhome   den\n")
    assert "0.25 (1 of 4 examples)" in result.stdout
    assert "that the prior list holds the true label" in result.stdout
    assert "at 1 point the list is empty" in result.stderr


def test_learn_refuses_options_that_would_be_ignored(shell):
    assert "no use for --seed" in shell.refusal("learn pets.csv --sample s.csv --seed 1")
    assert "no use for --prior" in shell.refusal(
        "learn pets.csv --sample s --algorithm three-stage --prior p"
    )
    assert "only one of the files" in shell.refusal("learn - --sample -")


@pytest.mark.parametrize(
    ("algorithm", "key"), [("amplified", "algorithm_2"), ("three-stage", "three_stages")]
)
def test_learn_promises_a_guarantee_from_the_size_that_bound_prints(shell, algorithm, key):
    accuracy = "--epsilon 0.5 --delta 0.5"
    size = int(shell.json(f"bound pets.csv {accuracy}")["sample_sizes"][key])
    for examples, promise in (
        (size, "Guarantee  error at most 0.5"),
        (size - 1, f"none: it takes {size:,} examples"),
    ):
        Path("s.csv").write_text("point,label\n" + "legs,2\n" * examples)
        result = shell(f"learn pets.csv --sample s.csv --algorithm {algorithm} {accuracy}")
        assert promise in result.stdout
        assert ("too small" in result.stderr) == (examples < size)
        assert result.stdout.endswith("home   cave\n")


def test_learn_gives_the_value_of_d_or_the_bounds_on_it(shell):
    Path("s.csv").write_text("point,label\n" + "0,0\n" * 19)
    write_class(families.cube(3, 2), "cube.json")
    assert "d/(m+1) = 3/20" in shell("learn cube.json --sample s.csv").stdout
    guarantee = shell.json("learn cube.json --sample s.csv --time-limit 1e-9")["guarantee"]
    assert guarantee["dimension"][0] < guarantee["dimension"][1] == 3
    assert guarantee["high"] == 0.15


def learned(shell, sample, *arguments):
    Path("s.csv").write_text("point,label\n" + "".join(f"{x},{y}\n" for x, y in sample))
    return shell.json("learn --sample s.csv", *arguments)["predictions"]


def test_learn_on_tic_tac_toe_knows_that_a_line_of_crosses_wins(shell):
    write_class(families.tic_tac_toe(), "boards.json")
    predictions = learned(
        shell, [(f"top-{side}", "x") for side in ("left", "middle", "right")], "boards.json"
    )
    assert predictions[-1] == ["yes"]
    assert [len(labels) for labels in predictions] == [1] * 10


@pytest.mark.parametrize("algorithm", ["one-inclusion", "amplified", "three-stage"])
def test_learn_on_the_classifiers_predictions(shell, data_folder, algorithm):
    path = data_folder / "predictions/domain_drift_predictions.npy"
    target, points = np.load(path)[:, 4], np.random.default_rng(0).integers(3600, size=600)
    predictions = learned(
        shell, zip(points, target[points], strict=True), path, "--transpose", "--algorithm", algorithm
    )
    assert np.mean([str(int(y)) in labels for y, labels in zip(target, predictions, strict=True)]) > 0.9
