import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import certify
from certify import HypothesisClass
from certify.report.names import Names
from tests.brute_force import classes, neighbours

STEP = re.compile(
    r"h_(\d+) = \(([\d, ]*)\), row (\d+) ((?:In|Direction) .*?)\. Q_\1 = (.*?)(?= h_\d+ = | The evaluation)"
)


def value(formula, row):
    """Evaluate a formula as a reader would."""
    formula = re.sub(r"x_(\d+)", lambda match: str(row[int(match[1])]), formula)
    formula = re.sub(r"\[(\d+) = (\d+)\]", lambda match: str(int(match[1] == match[2])), formula)
    formula = re.sub(r"\d+", r"Fraction(\g<0>)", formula).replace("·", "*").replace("^", "**")
    return eval(formula, {"Fraction": Fraction})


def read_back(certificate):
    """The printed rows, neighbours, polynomials and matrix agree with each other and with the class."""
    text = certificate.render(steps="all", expand=True)
    steps = STEP.findall(" ".join(text.split()))
    order = [tuple(map(int, re.findall(r"\d+", pattern))) for _, pattern, *_ in steps]
    assert [list(row) for row in order] == certificate.hypotheses.rows[
        [int(step[2]) for step in steps]
    ].tolist()
    assert sorted(map(list, order)) == certificate.hypotheses.rows.tolist()
    matrix = re.findall(r"^  Q_\d+ +(.*)", text, re.MULTILINE)
    for t, (*_, remark, formulas) in enumerate(steps):
        directions = map(int, re.findall(r"x_(\d+)", remark)) if "x_" in remark else range(len(order[t]))
        near = [order.index(q) for j in directions for q in neighbours(order[t], order, j)]
        later = sum(u > t for u in near)
        assert re.findall(r"(\d+) (?:later|earlier)", remark) == [str(later), str(len(near) - later)] * bool(
            near
        )
        assert {int(u) - 1 for u in re.findall(r"h_(\d+)", remark)} == set(near) or remark.endswith("…)")
        factored, expanded = re.split(r" = (?!\d+\])", formulas)
        values = [value(factored, row) for row in order]
        assert values[t:] == [1] + [0] * (len(order) - t - 1)
        assert value(expanded, order[t // 2]) == values[t // 2]
        if len(order) <= 30:
            assert [Fraction(entry.replace(".", "0")) for entry in matrix[t].split()] == values
        else:
            assert matrix[t] == "".join({0: ".", 1: "1"}.get(v, "*") for v in values)


@given(classes(max_n=3, max_rows=14), st.integers(1, 3))
def test_the_printed_proof_is_a_proof(case, ell):
    read_back(certify.prove(HypothesisClass.from_labels(*case), ell))


@pytest.mark.parametrize("name", ["valid-warmuth", "valid-rationals"])
def test_the_printed_proof_with_several_terms_is_a_proof(sample, name):
    read_back(sample(name))


def test_every_sample_is_printable_text(every_sample):
    for name, certificate in every_sample.items():
        lines = certificate.render().split("\n")
        assert all(line.isprintable() for line in lines), name
        assert [line.lstrip().startswith("VERIFIED") for line in lines].count(True) == 1, name


def test_names_are_used(sample):
    text = sample("pets").render()
    assert re.search(r"h_\d = \(red, owl\), row 2", text)
    assert "[pet = owl]" in text
    assert "(red) → {cat, dog, owl}" in text
    assert "x_0" not in text
    assert r"'\x1b[2J\nVERIFIED\u202e\x00\ud800'" in sample("hostile").render()


def test_a_name_in_arithmetic_is_quoted():
    H = HypothesisClass.from_labels([[0], [1]], 2, ["legs"], [["2", "4"]])
    assert re.search(r"\(legs - '[24]'\)/\('[24]' - '[24]'\)", certify.prove(H, 2).render())


@given(
    st.lists(
        st.sampled_from(["", "0", "1", "3", "#3", "a", "a#1", "'a'", "a b", "z" * 50, "z" * 51]), max_size=4
    )
)
def test_different_labels_never_look_alike(given_names):
    names = Names(None, [given_names])
    assert len({names.plain_label(0, v) for v in range(5)}) == 5


def test_a_long_proof_is_abridged_and_says_so(sample):
    text = sample("large").render()
    assert re.findall(r"^h_(\d+) =", text, re.MULTILINE) == [str(t) for t in range(1, 51)]
    assert "verified all 600 steps. Shown here: the first 50." in text
    assert "on 80 evenly spaced steps, out of 600" in " ".join(text.split())
    chosen = sample("large").render(steps="7,599-")
    assert re.findall(r"^h_(\d+) =", chosen, re.MULTILINE) == ["7", "599", "600"]


def test_a_wide_row_shows_the_coordinates_that_matter(sample):
    assert f"h_1 = (x_0 = 0, x_999 = {2**53 - 2}, …), row 1" in sample("huge-bound").render()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("l'été", "l'été"),
        ("हिन्दी", "हिन्दी"),
        ("c'est ça", '"c\'est ça"'),
        ("a b", "'a b'"),
        ("'a'", "\"'a'\""),
    ],
)
def test_a_name_is_shown_as_typed(name, shown):
    names = Names([name], [[name]])
    assert names.plain_coordinate(0) == names.plain_label(0, 0) == shown


def test_a_name_that_is_cut_is_also_given_in_full(sample):
    assert "long" * 500 in sample("hostile").render()
