"""Leer en un teléfono, en Chromium y en Firefox: menús, soluciones, figuras y enlaces."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

CHAPTER = "13-transformers.html"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_menu_opens_and_leads_to_a_page(phone, site):
    phone.goto(site + "book/portada.html")
    link = phone.locator("nav.bd-links").get_by_text("Prefacio")
    expect(link).not_to_be_in_viewport()
    phone.click("button.primary-toggle")
    link.click()
    phone.wait_for_url("**/prefacio.html")


def test_the_contents_drawer_closes_on_the_chosen_section(read):
    page = read("prefacio.html")
    for choice in (-1, 1):
        page.click("button.secondary-toggle")
        link = page.locator(".page-toc .toc-h2 > a").nth(choice)
        heading = page.locator(f"[id='{link.get_attribute('href')[1:]}'] > h2")
        link.click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(heading).to_be_in_viewport()


def test_a_title_unfolds_its_own_solution_and_no_other(read):
    page = read(CHAPTER)
    solutions = page.locator(".solution").all()
    assert len(solutions) >= 4

    def shown():
        return [each.locator("section > *").first.is_visible() for each in solutions]

    for number, solution in enumerate(solutions):
        title = solution.locator(".admonition-title")
        title.click(position={"x": 150, "y": 15})  # sobre la palabra «ejercicio»
        assert shown() == [other == number for other in range(len(solutions))]
        title.press("Enter")
        assert not any(shown())
    assert page.url.endswith(CHAPTER)


def test_every_solution_starts_folded(built):
    for path in built.glob("book/[0-9][0-9]-*.html"):
        html = path.read_text(encoding="utf-8")
        assert set(re.findall(r'<(\w+) class="solution ', html)) == {"details"}, path.name
        assert not re.findall(r"<details[^>]* open|<summary[^>]*>[^<]*<a ", html), path.name


def test_a_figure_enlarges_over_the_page_and_closes_back(read):
    page = read(CHAPTER)
    figure, large = page.locator("figure img").first, page.locator("dialog[open] img")
    for close in (page.get_by_text("Cerrar", exact=True).click, lambda: large.press("Escape")):
        figure.click()
        expect(large).to_be_in_viewport()
        assert large.get_attribute("alt") == figure.get_attribute("alt")
        assert large.bounding_box()["width"] > 2.3 * figure.bounding_box()["width"]
        page.locator("dialog[open] div").evaluate("e => (e.scrollLeft = 9999)")
        box = large.bounding_box()
        assert box["x"] + box["width"] == pytest.approx(380, abs=11)  # se llega al otro borde
        close()
        expect(large).to_have_count(0)
        expect(figure).to_be_in_viewport()


def test_both_arrows_keep_their_head_on_a_narrow_letter(read):
    page = read("glosario.html")
    page.evaluate(
        r"""async () => {
            const line = (side) =>
                `<p style="font-size: 4em"><span class="math">` +
                `\\(\\over${side}arrow{c}\\)</span>`;
            document.querySelector("article section").innerHTML = line("right") + line("left");
            await MathJax.typesetPromise();
            await document.fonts.ready;
        }"""
    )
    leaning = []
    for line in page.locator("article p").all():
        ink = np.array(Image.open(io.BytesIO(line.screenshot())).convert("L")) < 200
        top = ink.any(axis=1).argmax()
        height = ink[top:].any(axis=1).argmin()  # hasta el blanco que hay sobre la letra
        arrow = ink[top : top + height]
        columns = np.nonzero(arrow)[1]
        assert len(arrow) > np.ptp(columns) / 3  # una raya sería mucho más baja
        leaning.append((columns.mean() - columns.min()) / np.ptp(columns))
    assert leaning[0] > 0.55 and leaning[0] == pytest.approx(1 - leaning[1], abs=0.04)


def test_no_line_starts_with_the_comma_of_a_formula(read):
    page = read(CHAPTER)
    commas = """() => [...document.querySelectorAll("article p span.math:not(:has(.split))")]
        .filter((formula) => formula.nextSibling?.data?.startsWith(","))
        .map((formula) => {
            formula.closest("p").style.width = 0;  // se corta por dondequiera que se pueda
            formula.closest("p").style.overflowWrap = "normal";
            const comma = new Range();
            comma.setStart(formula.nextSibling, 0);
            comma.setEnd(formula.nextSibling, 1);
            return comma.getBoundingClientRect().left - formula.getBoundingClientRect().right;
        })"""
    distances = page.evaluate(commas)
    assert distances and distances == pytest.approx([0] * len(distances), abs=1)


def test_a_link_lands_on_its_target_after_the_formulas_are_set(read, built):
    html = (built / "book" / CHAPTER).read_text(encoding="utf-8")
    exercise = re.findall(r'class="exercise admonition" id="([^"]+)"', html)[1]
    for address, anchor in [(CHAPTER, exercise), ("glosario.html", "term-perplejidad")]:
        page = read(f"{address}#{anchor}")
        assert 40 < page.locator(f"#{anchor}").bounding_box()["y"] < 200


@pytest.fixture
def touch(browser):
    """Un teléfono sin ratón, que solo Chromium sabe fingir."""
    size = {"width": 390, "height": 800}
    page = browser.new_page(
        viewport=size, is_mobile=True, has_touch=True, reduced_motion="reduce"
    )
    page.set_default_timeout(120_000)
    yield page
    page.close()


def test_back_and_reload_keep_the_place_and_the_opened_solutions(touch, site, settle):
    def assert_kept():
        settle(touch)
        assert solutions.nth(2).bounding_box()["y"] == pytest.approx(-70, abs=2)
        assert solutions.evaluate_all("all => all.map((e) => e.open)") == opened

    touch.goto(f"{site}book/{CHAPTER}#sec-transformers-bert")
    settle(touch)
    solutions = touch.locator("details.solution")
    for number in (0, 2):
        solutions.nth(number).locator("summary").tap()
    opened = [number in (0, 2) for number in range(solutions.count())]
    settle(touch)
    solutions.nth(2).evaluate("e => scrollBy(0, e.getBoundingClientRect().top + 70)")
    assert_kept()
    touch.reload()
    assert_kept()

    # Otra visita a la misma página empieza de cero, y no borra el lugar de la primera.
    touch.goto(f"{site}_static/icono.svg")
    touch.goto(f"{site}book/{CHAPTER}")
    assert touch.evaluate("scrollY") == touch.locator("article details[open]").count() == 0
    touch.evaluate("history.go(-2)")
    touch.wait_for_url("**#sec-transformers-bert")
    assert_kept()


def test_a_title_with_code_stays_in_one_column(touch, site):
    touch.goto(f"{site}book/04-probabilidad.html")
    title = touch.locator("summary:has(code)").first
    pieces = title.evaluate(
        """e => {
            const rest = new Range();
            rest.selectNode(e.querySelector("code").nextSibling);
            const left = e.getBoundingClientRect().left;
            return [...rest.getClientRects()].map((r) => [r.left - left, r.width]);
        }"""
    )
    assert len(pieces) == 1 or pieces[-1][0] < 20  # si sigue debajo, vuelve al margen


def test_the_copy_button_shows_without_a_mouse_and_covers_no_code(touch, site):
    touch.context.grant_permissions(["clipboard-read", "clipboard-write"])
    touch.goto(f"{site}book/instalacion.html")
    block = touch.locator("div.highlight:visible").first
    expect(block.locator(".copybtn")).to_have_css("opacity", "1")
    covered = """() => [...document.querySelectorAll(".copybtn")].filter((button) => {
        const code = new Range();
        code.selectNodeContents(button.parentElement.querySelector("pre"));
        return code.getBoundingClientRect().top < button.getBoundingClientRect().bottom - 1;
    }).length == 0"""
    touch.wait_for_function(covered)
    block.locator(".copybtn").tap()
    copied = touch.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == block.locator("pre").text_content().strip()


def test_a_whole_card_of_the_front_page_is_its_link(read):
    page = read("portada.html")
    cards = page.locator(".routes li").all()
    assert len(cards) == 6
    for card in cards:
        card.scroll_into_view_if_needed()
        under = page.evaluate("p => document.elementFromPoint(...p).href", centre(card))
        assert under == card.locator("a").evaluate("a => a.href")
    page.mouse.click(*centre(cards[-1]))
    page.wait_for_url("**/docentes.html")


def test_icons_are_drawn_without_their_script(read, built):
    assert (built / "_static/scripts/fontawesome.js").stat().st_size < 1000
    page = read("portada.html")
    icons = page.eval_on_selector_all(
        ".bd-header-article :is(.fa-solid, .fas)",
        """all => all.map((e) =>
            [getComputedStyle(e).fontFamily, getComputedStyle(e, '::before').content])""",
    )
    assert icons and all("Awesome" in font and glyph != "none" for font, glyph in icons)
    assert page.evaluate("""async () => (await document.fonts.load(
        '900 1em "Font Awesome 6 Free"', "\\uf0c9")).length""")
