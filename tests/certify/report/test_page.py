"""The page, in a real browser."""

from itertools import combinations

import pytest

import certify
from certify import families
from tests.brute_force import neighbours
from tests.certify.report.conftest import SAMPLES

# The frames that hide a part of their content without a note, once the page has been laid out.
SILENTLY_CUT = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const hides = (frame) => (
        frame.scrollWidth > frame.clientWidth + 1 || frame.scrollHeight > frame.clientHeight + 1
    );
    const frames = [...document.querySelectorAll(".scroll")];
    return frames.filter((frame) => hides(frame) && !frame.nextElementSibling.innerText).length;
}"""


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def step(page):
    return int(page.locator("[type=number]").input_value())


def test_stepping_shows_each_row_its_neighbours_and_its_polynomial(visit, sample):
    certificate = sample("pets")
    H, page = certificate.hypotheses, visit(certificate.render("html"))
    steps = certificate.claims[0]["proof"]["steps"]
    order = [tuple(H.rows[s["row"]].tolist()) for s in steps]

    def named(row):
        return [H.label_name(j, v) for j, v in enumerate(row)]

    assert texts(page, ".verdict") == ["VERIFIED"]
    assert texts(page, ".bars .size") == ["5", "5", "9"]
    for t, (row, s) in enumerate(zip(order, steps, strict=True), 1):
        assert step(page) == t
        assert texts(page, ".rows td.now") == named(row)
        assert texts(page, ".rows th.direction") == [H.coordinate_name(s["direction"])]
        listed = [line.locator("td").all_text_contents() for line in page.locator(".rows tr").all()[2:]]
        assert sorted(listed) == sorted(named(q) for j in (0, 1) for q in neighbours(row, order, j))
        ((_, factors),) = s["terms"]
        Q = " · ".join(f"[{H.coordinate_name(j)} = {H.label_name(j, v)}]" for j, v in factors)
        assert texts(page, ".factored .terms")[0].strip() == (Q or "1")
        assert texts(page, ".matrix .now td") == [str(int(all(h[j] == v for j, v in factors))) for h in order]
        assert texts(page, ".stepper .link.now title") == [f"row {s['row']}: ({', '.join(named(row))})"]
        assert page.locator(".stepper .link.gone").count() == t - 1
        page.locator(".next").click(force=True)
    assert step(page) == len(order)


def test_every_control_moves_the_step(visit, sample):
    page = visit(sample("large").render("html"))
    page.fill("[type=number]", "300")
    page.keyboard.press("Enter")
    assert texts(page, ".peeled sub") == ["300"]
    page.click(".previous")
    page.keyboard.press("ArrowLeft")
    assert step(page) == 298
    page.click(".order [data-step='301']")
    assert step(page) == 301
    page.locator("[type=range]").fill("599")
    assert step(page) == 600
    height = page.locator(".matrix svg").bounding_box()["height"]
    page.click(".matrix svg", position={"x": 5, "y": height / 4})
    assert abs(step(page) - 150) <= 3
    page.fill("[type=number]", "-5")
    page.keyboard.press("Enter")
    assert step(page) == 1
    page.goto(page.url.split("#")[0] + "#step-77")
    page.reload()
    assert step(page) == 77


def test_chosen_steps_and_monomials(visit, sample):
    page = visit(sample("valid-names").render("html", steps=[2, 3], expand=True))
    assert (step(page), texts(page, ".expanded .terms")[0].split()) == (2, ["−", "b", "+", "1"])


def test_every_sample_loads_and_fits_a_phone(visit, every_sample):
    # Of the conformance files, which are small and mostly alike, a few are enough.
    few = ["valid-warmuth", "valid-rationals", "valid-huge-alphabet", "largest-natarajan", "none-by-bounds"]
    for name in [*SAMPLES, *few]:
        certificate = every_sample[name]
        page = visit(certificate.render("html"), width=360)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
        assert page.evaluate(SILENTLY_CUT) == 0, name
        assert page.locator(".rows th.now").count() == sum(
            c["kind"] == "sauer" for c in certificate.claims
        ), name


@pytest.mark.parametrize("name", ["hostile", "hostile-pair"])
def test_names_stay_text(visit, sample, name):
    page = visit(sample(name).render("html"))
    for button in page.locator(".next").all():
        button.click()
    assert page.evaluate("window.broken") is None
    assert page.locator("img").count() == 0
    assert page.locator("script:not([type])").count() == 1
    assert """'<img src=x onerror="window.broken = 1">'""" in texts(page, ".rows bdi")


def test_the_oriented_graph_has_one_arrow_for_each_pair_of_neighbours(visit):
    rows = families.cube(3, 2).rows.tolist()
    page = visit(certify.orient(rows).certificate.render("html"))
    nodes = dict(zip(texts(page, ".oriented .pattern"), page.locator(".oriented circle").all(), strict=True))
    boxes = {label: node.bounding_box() for label, node in nodes.items()}
    centres = {
        label: complex(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for label, b in boxes.items()
    }
    assert min(abs(a - b) for a, b in combinations(centres.values(), 2)) > boxes["000"]["width"]
    ends = page.locator(".oriented .link").evaluate_all(
        """links => links.map(link => [0, link.getTotalLength()].map(at => {
            const point = link.getPointAtLength(at).matrixTransform(link.getScreenCTM());
            return [point.x, point.y];
        }))"""
    )
    arrows = [
        [min(centres, key=lambda label: abs(centres[label] - complex(*end))) for end in two] for two in ends
    ]
    expected = [
        ["".join(map(str, rows[u])) for u in sorted(edge.rows, key=lambda u: u in edge.kept)]
        for edge in certify.orient(rows).edges
    ]
    assert len(arrows) == 12
    assert sorted(arrows) == sorted(expected)


def test_a_certificate_displays_itself_in_a_notebook(visit, sample):
    page = visit('<meta charset="utf-8">' + sample("hostile-pair")._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator(".next").click()
    assert step(frame) == 2
    assert page.locator("script, style, img").count() == 0
    frame.locator("nav a").last.click()
    assert step(frame) == 2


def test_the_mushroom_table(visit, data_folder):
    certificate = certify.prove(
        certify.read_class(data_folder / "tables" / "agaricus-lepiota.data").hypotheses
    )
    markup = certificate.render("html")
    assert len(markup.encode()) < 3_000_000
    page = visit(markup, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("[type=range]").fill("8123")
    H, (row, _) = certificate.hypotheses, certificate.peeling_order()[-1]
    assert texts(page, ".rows td.now") == [H.label_name(j, v) for j, v in enumerate(H.rows[row].tolist())]
