"""Las diapositivas, sacadas de su zip y abiertas desde el disco, sin red."""

import shutil
import sys
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

BOOK = Path(__file__).parents[2] / "book"
sys.path.insert(0, str(BOOK / "_ext"))

import slides  # noqa: E402

DECKS = sorted(path.stem for path in BOOK.glob("diapositivas/*.md"))
PAUSES = r"""Portada

## Cada bloque en su pausa

$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$
. . .
{{tabla: red ingenua}}
. . .
{{fig-celdas-vistas}}
. . .
```python
x = 1
```

## Pregunta: El pie daría la respuesta

{{fig-celdas-fuga}}
¿Hay fuga?
. . .
> Sí.

## Pregunta: Del cuestionario

{{pregunta: ocupa la posición 2}}
. . .
### Una coda
"""
FAULTS = Path(__file__).with_name("slide_faults.js").read_text("utf-8")


@pytest.fixture(scope="module")
def folder(built, tmp_path_factory):
    target = tmp_path_factory.mktemp("zip")
    shutil.unpack_archive(built / "diapositivas.zip", target)
    return target / "diapositivas"


@pytest.fixture(scope="module")
def paused(tmp_path_factory):
    """Una clase de prueba sobre el capítulo 2. Da su ruta, sin el .html."""
    book = tmp_path_factory.mktemp("libro")
    shutil.copy(BOOK / "02-celdas.ipynb", book)
    for name in ("cuestionarios", "diapositivas/recursos"):
        shutil.copytree(BOOK / name, book / name)
    (book / "diapositivas/02-pausas.md").write_text(PAUSES, "utf-8")
    slides.build(book, book / "html")
    return book / "html/02-pausas"


@pytest.fixture
def show(browser, folder):
    context = browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("requestfailed", lambda request: errors.append(request.url))

    def visit(name, fragment=""):
        page.goto((folder / f"{name}.html").as_uri() + fragment, timeout=120_000)
        page.wait_for_selector(".reveal.ready", timeout=120_000)
        return page

    yield visit
    context.close()
    assert not errors


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits(show, built, name):
    assert f'href="../diapositivas/{name}.html"' in (built / "book/clases.html").read_text(
        "utf-8"
    )
    page = show(name)
    page.emulate_media(media="print")
    assert page.evaluate(FAULTS) == []


def test_the_check_notices_a_slide_that_does_not_fit(show):
    page = show("02-celdas")
    page.emulate_media(media="print")
    page.add_style_tag(content=".text { font-size: 70px !important }")
    faults = {fault.split(": ")[1] for fault in page.evaluate(FAULTS)}
    assert faults == {"no cabe a lo alto", "no cabe a lo ancho"}


def test_an_equation_appears_row_by_row_and_the_speaker_has_notes(show):
    page = show("02-celdas", "#/5")
    rows = page.locator('.present [data-mml-node="mtr"]')
    for shown in range(3):
        for index, row in enumerate(rows.all()):
            expect(row).to_have_css("visibility", "visible" if index < shown else "hidden")
        page.keyboard.press("ArrowRight")
    assert rows.count() == 2
    with page.expect_popup() as speaker:
        page.keyboard.press("s")
    notes = speaker.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("Notas", timeout=60_000)
    expect(notes).to_contain_text("Dibuja la tangente hiperbólica", timeout=60_000)


@pytest.mark.parametrize(
    ("number", "blocks"),
    [
        (2, ["h2", '[data-mml-node="mtr"]:last-child', "table", "img", "pre"]),
        (3, ["img", "figcaption"]),  # el pie de una pregunta llega con la respuesta
        (4, ["ol", "blockquote", "h3"]),
    ],
)
def test_each_block_waits_for_its_pause(show, paused, number, blocks):
    page = show(paused, f"#/{number}")
    for step in range(len(blocks)):
        for index, block in enumerate(blocks):
            expected = "visible" if index <= step else "hidden"
            expect(page.locator(f".present {block}")).to_have_css("visibility", expected)
        page.keyboard.press("ArrowRight")


def test_the_buttons_leave_the_projected_slide(show, paused):
    page = show(paused)
    page.evaluate("window.printed = 0; window.print = () => { printed++ }; 0")
    buttons = page.locator("nav")
    expect(buttons).to_have_css("opacity", "0")  # también en la portada
    page.click("#print")  # deja encima el puntero, y dentro, el foco
    page.keyboard.press("Space")
    expect(page.locator(".present h2")).to_have_text("Cada bloque en su pausa")
    expect(buttons).to_have_css("opacity", "0")
    expect(page.locator(".controls")).to_have_css("opacity", "0")
    assert page.evaluate("printed") == 1
    page.mouse.move(300, 300)
    expect(buttons).to_have_css("opacity", "1")
    expect(buttons).to_have_css("opacity", "0")
    page.keyboard.press("Shift+Tab")
    expect(buttons).to_have_css("opacity", "1")


@pytest.mark.parametrize("key", ["Escape", "b"], ids=["vista general", "en negro"])
def test_printing_gives_the_same_pages_from_any_view(show, paused, key):
    page = show(paused, "#/2")
    expected = letters(page)
    assert len(expected) == 4 and all(expected)
    page.keyboard.press(key)
    page.wait_for_selector(".reveal:is(.overview, .paused)")
    assert letters(page) == expected


def letters(page):
    """Las de cada hoja impresa. Su orden depende de en qué capas las pinte el navegador."""
    return [sorted("".join(sheet.extract_text().split())) for sheet in printed(page)]


def printed(page):
    return PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages


def test_printing_gives_a_page_a_slide_with_or_without_notes(show):
    page = show("03-retropropagacion")
    page.evaluate("window.print = () => {}")
    for button, notes in [("#print", False), ("#print-notes", True)]:
        page.click(button)
        pages = printed(page)
        assert len(pages) == page.locator(".sheet").count()
        assert "Lo que te llevas" in pages[-1].extract_text()
        assert ("Para casa" in pages[-1].extract_text()) == notes
