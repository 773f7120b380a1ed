"""Ways in which a page could mislead, each tried in Chromium."""

import re
from itertools import combinations

import pytest

import certify
from certify import Certificate, HypothesisClass, families

LONG = ["a_thirty_letter_name_of_column", "another_thirty_letter_col_name"]
CUT = "a label that is much too long to be written out in every formula"


def text(page, selector):
    return " ".join(page.locator(selector).first.inner_text().split())


def step(page):
    return int(page.locator(".peeled sub").first.text_content())


def apart(a, b):
    return any(
        p[at] + p[size] <= q[at] + 0.5
        for p, q in [(a, b), (b, a)]
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_each_arrow_joins_two_neighbours_and_meets_no_third_vertex(visit, page_of, stored):
    page, torus = visit(page_of("torus-density")), stored("torus-density")
    met = page.evaluate(
        """() => {
            const nodes = [...document.querySelectorAll(".oriented .node")].map((node) => {
                const { e, f } = node.transform.baseVal[0].matrix;
                const r = node.querySelector("circle").r.baseVal.value;
                return { x: e, y: f, r, row: Number(node.querySelector(".name").textContent) };
            });
            return [...document.querySelectorAll(".oriented .link")].map((link) => {
                const rows = new Set(), length = link.getTotalLength();
                for (let i = 0; i <= 100; i++) {
                    const { x, y } = link.getPointAtLength((length * i) / 100);
                    for (const node of nodes)
                        if (Math.hypot(node.x - x, node.y - y) < node.r + 5) rows.add(node.row);
                }
                return [...rows];
            });
        }"""
    )
    edges = torus.claims[0]["proof"]["edges"]
    assert sorted(met) == sorted(sorted(rows, key=kept.__contains__) for _, rows, kept, _ in edges)
    # The tables name a row by the same number, and the digits under it are its labels.
    rows = torus.hypotheses.rows.tolist()
    assert page.locator(".oriented .pattern").all_text_contents() == ["".join(map(str, row)) for row in rows]
    assert page.locator(".oriented .name").all_text_contents() == list(map(str, range(54)))
    assert "shows its number, and under that its labels at x0, x1, x2" in text(page, ".oriented figcaption")


@pytest.mark.parametrize("width", [1280, 360])
def test_names_appear_as_typed(visit, width):
    rows = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    labels = [["東京都", "l'été"], [CUT, "b"], ["a", "b"]]
    certificate = certify.prove(HypothesisClass.from_labels(rows, 2, ["都道府県", *LONG], labels))
    page = visit(certificate.render("html"), width)
    heads = page.locator(".rows th bdi")
    assert heads.all_text_contents() == ["都道府県", *LONG]
    upright = """name => {
        const inner = name.getBoundingClientRect(), outer = name.closest("th").getBoundingClientRect();
        for (let part = name; part; part = part.parentElement) {
            const { rotate, transform, writingMode } = getComputedStyle(part);
            if (rotate !== "none" || transform !== "none" || writingMode !== "horizontal-tb") return false;
        }
        return inner.left >= outer.left && inner.right <= outer.right && inner.bottom <= outer.bottom;
    }"""
    assert all(head.evaluate(upright) for head in heads.all())
    assert "l'été" in page.locator("bdi").all_text_contents()
    assert CUT in text(page, "section:last-child")
    assert page.locator(f"bdi[title='{CUT}']").count() > 1


def test_the_names_in_a_bipartite_graph_neither_overlap_nor_are_clipped(visit):
    H = HypothesisClass.from_labels(
        [[0, 0], [0, 1], [1, 0]], 2, LONG, [["東京都千代田区", "l'été"], ["北海道", "b"]]
    )
    page = visit(certify.prove(H).render("html"))
    frame = page.locator(".stepper .canvas").bounding_box()
    boxes = [name.bounding_box() for name in page.locator(".stepper :is(.sides bdi, .node text)").all()]
    assert len(boxes) == 6
    assert all(apart(a, b) for a, b in combinations(boxes, 2))
    assert all(frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"] for box in boxes)


def test_the_keyboard_reaches_the_stepper_with_the_polynomial_in_view(visit, page_of):
    page = visit(page_of("torus"), 1280)
    while not page.evaluate("Boolean(document.activeElement.closest('.stepper'))"):
        page.keyboard.press("Tab")
    for t in (1, 2, 3):  # on the stepper itself, and then on its buttons
        bar, Q = (page.locator(part).bounding_box() for part in (".controls", ".current .factored"))
        assert bar["y"] + bar["height"] <= Q["y"] <= 800 - Q["height"]
        assert step(page) == t
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Tab")


def test_a_vertex_goes_round_the_steps_of_its_rows(visit, page_of, stored):
    page, fano = visit(page_of("fano")), stored("fano")
    rows = fano.hypotheses.rows.tolist()
    steps = [t for t, (u, _) in enumerate(fano.peeling_order(), 1) if rows[u][0] == 5]
    for t in [*steps, steps[0]]:
        page.locator(".stepper .node").nth(5).click()
        assert step(page) == t


def test_a_phone_can_enlarge_a_graph_and_is_told_what_scrolls(visit, page_of):
    page = visit(page_of("torus"), 360)
    for figure in page.locator(".graph").all():
        figure.locator(".enlarge").click()
        assert figure.locator(".pattern").first.evaluate("text => text.getScreenCTM().a * 11") > 10.5
        assert "scroll sideways" in text(figure, ".more")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "scroll down" in text(page, "section:last-child .more")
    assert text(page, ".order caption").endswith("steps 1–7 of 54")
    page.locator(".stepper .node[data-step='30']").click()
    assert step(page) == 30


def test_a_step_that_is_left_out_is_not_replaced_in_silence(visit, sample):
    page = visit(sample("pets").render("html", steps="2,4-5"), hash="#step-3")
    assert text(page, ".notice") == "Step 3 is left out of this page, which has only 2, 4–5. This is step 2."
    page.click(".next")
    assert (step(page), page.locator(".notice").is_visible()) == (4, False)
    page.locator(".stepper .link[data-step='1']").dispatch_event("click")
    assert text(page, ".notice").startswith("Step 1 is left out")
    page.focus("[type=number]")
    page.keyboard.press("ArrowUp")
    assert step(page) == 4
    page.goto(page.url.split("#")[0] + "#step-6")
    page.get_by_text("There is no step 6").wait_for()


def test_each_peeling_has_an_address_of_its_own(visit, sample):
    H = sample("pets").hypotheses
    page = visit(Certificate(H, [certify.prove(H, ell).claims[0] for ell in (1, 2)]).render("html"))
    page.locator(".next").nth(1).click()
    page.reload()
    assert page.locator(".peeled sub").all_text_contents() == ["1", "2"]


def test_a_print_without_scripts_says_that_the_steps_are_left_out(browser, sample):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.set_content(sample("pets").render("html"))
    page.emulate_media(media="print")
    assert "steps are left out of this print" in text(page, ".printed")
    page.close()


def test_a_graph_that_is_left_out_is_said_to_be(sample):
    assert "The graph is left out: it has 600 vertices" in sample("large").render("html", steps="1")
    assert "it has 288 lines" in certify.prove(families.cube(3, 4)).render("html")
    assert "no two rows are neighbours" in certify.prove([[0, 0, 0], [1, 1, 1]]).render("html")


def test_the_title_names_the_class_and_an_authors_title_is_not_called_verified(visit, sample):
    pets = sample("pets")
    assert visit(pets.render("html", name="pets")).title() == "The class pets: 5 rows on 2 coordinates"
    page = visit(pets.render("html", title="<i>$P$ = NP</i>"))
    assert (page.title(), text(page, "h1")) == ("<i>$P$ = NP</i>",) * 2
    assert re.match(f"VERIFIED The class {pets.verdict.class_sha256[:8]}:", text(page, "header p"))
