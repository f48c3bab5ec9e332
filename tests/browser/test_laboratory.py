"""La página del laboratorio, usada como la usa un lector."""

import gzip
import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import birnn

ADDRESS = "book/laboratorio.html"
SIXTH_PART = r"-05\.js$"
FIELDS = ("#lab-sentence", "#lab-prompt", "#lab-word")
IDLE = "laboratory.state === 'ready' && !document.querySelector('.lab [aria-busy=true]')"
# Qué se ve en las esquinas de un elemento: él mismo, si no está tapado ni fuera de la pantalla.
IN_SIGHT = """(e) => {
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
    return corners.every((point) => e.contains(document.elementFromPoint(...point)));
}"""


@pytest.fixture(scope="module")
def model():
    return birnn.load("general")


def new_phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 664}, reduced_motion="reduce")
    page.set_default_timeout(300_000)
    return page


@pytest.fixture(scope="module")
def page(each_browser, site):
    page, errors = new_phone(each_browser), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(site + ADDRESS)
    page.wait_for_function(IDLE)
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def fresh(each_browser):
    page = new_phone(each_browser)
    yield page
    page.close()


def submit(page, field, text):
    page.fill(field, text)
    page.press(field, "Enter")
    page.wait_for_function(IDLE)
    return page.locator(f"form:has({field}) .lab-result")


def listed(place):
    return place.locator("li .lab-bar > :first-child").all_inner_texts()


def test_a_word_becomes_a_gap_from_the_keyboard(page, model):
    submit(page, "#lab-sentence", "Mañana voy a escribir una carta.")
    examples = page.locator("#lab-score .lab-examples button").count()
    for _ in range(1 + examples + 4):  # el botón, los ejemplos y cuatro palabras
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.wait_for_function(IDLE)
    assert page.inner_text("[aria-pressed=true] .lab-token") == "escribir"
    expected = [
        birnn.next_word(model, "mañana voy a"),
        birnn.previous_word(model, "una carta."),
        birnn.middle_word(model, "mañana voy a", "una carta."),
    ]
    for column, p in zip(page.locator(".lab-columns ol").all(), expected, strict=True):
        ((word, value),) = p.top(1)
        shown, percent, _ = column.locator("li").first.inner_text().split()
        assert shown == {"<BOS>": "(inicio)"}.get(word, word)
        assert int(percent) == pytest.approx(100 * value, abs=0.51)


@pytest.mark.parametrize("text", ["Me gusta el ___", "El ___ come ___."])
def test_the_list_is_that_of_fill(page, model, text):
    shown = listed(submit(page, "#lab-sentence", text).locator("ol").last)
    assert shown == [" … ".join(c.words) for c in birnn.fill(model, text, top=6)]


def test_a_word_of_several_pieces_has_no_surprisal_from_both_sides(page, model):
    word = submit(page, "#lab-sentence", "ornitorrinco.").locator(".lab-word").first
    assert word.locator(".lab-bar").last.inner_text() == "–"
    assert word.locator(".lab-token > *").count() == len(model.vocabulary.spell("ornitorrinco"))


def test_the_figures_are_the_bits_of_birnn_surprisal(page):
    text = "Ana llegó tarde a casa. El ornitorrinco estaba en la cocina."
    command = [sys.executable, "-m", "birnn", "surprisal", "-", "--json"]
    rows = json.loads(subprocess.check_output(command, input=text.encode()))
    result = submit(page, "#lab-sentence", text)
    shown = result.locator(".lab-word .lab-bar").all_inner_texts()
    expected = [row[f"surprisal{view}"] for row in rows for view in ("", "_right", "_both")]
    found = [None if figure == "–" else float(figure) for figure in shown]
    assert found == pytest.approx(expected, abs=0.006)
    assert "en bits" in page.inner_text(".lab-legend")
    assert result.locator("hr + .lab-word .lab-token").all_inner_texts() == ["el"]


@pytest.mark.parametrize(
    ("text", "t", "stop"),
    [("Voy a escribir una carta.", 5, "."), ("¿Dónde vives? No lo sé.", 3, "?")],
)
def test_a_covered_stop_is_offered_first(page, text, t, stop):
    result = submit(page, "#lab-sentence", text)
    result.locator(".lab-word").nth(t).click()
    page.wait_for_function(IDLE)
    assert listed(result.locator("ol").last)[0] == stop
    assert "Se supone" not in result.inner_text()


def test_a_rare_word_is_explained_and_not_corrected(page):
    result = submit(page, "#lab-word", "Ornitorrinco")
    assert "piezas" in result.locator("> *").first.inner_text()
    assert result.locator("button").count() == 0
    assert "decir" not in submit(page, "#lab-word", "pingüino").inner_text()
    result = submit(page, "#lab-sentence", "El ornitorrinco nada.")
    result.locator(".lab-word").nth(1).click()
    expect(result.locator(".lab-gap")).to_contain_text("solo se proponen palabras de una")


def test_no_word_of_a_list_is_broken_on_a_phone(page):
    result = submit(page, "#lab-sentence", "El ministro de Asuntos ___ dimitió.")
    words = result.locator(".lab-columns .lab-bar > :first-child")
    words.evaluate_all("all => all.forEach((e) => (e.textContent = 'responsabilidades'))")
    assert len(set(words.evaluate_all("all => all.map((e) => e.offsetHeight)"))) == 1
    assert words.first.evaluate(
        "e => e.offsetHeight < 2 * parseFloat(getComputedStyle(e).fontSize)"
    )
    assert result.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_lists_open_in_sight_on_a_phone(page):
    words = submit(page, "#lab-sentence", "la casa de mi madre y " * 8).locator(".lab-word")
    for t in (0, 47, 20, 30):
        words.nth(t).click()
        page.wait_for_function(IDLE)
        assert page.locator(".lab-gap").evaluate(IN_SIGHT) and words.nth(t).evaluate(IN_SIGHT)
    for field, text in zip(FIELDS, ("Vi el ___", "Hoy", "casa"), strict=True):
        page.eval_on_selector(
            field, "e => e.scrollIntoView({block: 'end', behavior: 'instant'})"
        )
        assert submit(page, field, text).locator("li").first.evaluate(IN_SIGHT)


def test_generation_follows_the_slider(page, model):
    page.fill("#lab-prompt", "mañana voy a")
    page.press("#lab-temperature", "Home")
    page.wait_for_function(IDLE)
    (text,) = page.locator("#lab-generate li").all_inner_texts()
    greedy = birnn.generate(model, "mañana voy a", temperature=0, max_length=40)
    assert text.removesuffix(" […]") == greedy
    page.press("#lab-temperature", "End")
    page.wait_for_function(IDLE)
    texts = page.locator("#lab-generate li").all_inner_texts()
    assert page.inner_text("#lab-degrees") == "2.0" and len(set(texts)) == 3


@pytest.mark.parametrize(
    "prompt",
    ["A las 10:30, en EE. UU., O'Neill pagó $3.50 (50%) a ana@x.mx y/o", "<b>👩‍🔬</b>"],
)
def test_a_prompt_comes_back_as_typed(page, prompt):
    texts = submit(page, "#lab-prompt", prompt).locator("li").all_inner_texts()
    assert texts and all(text.startswith(prompt) for text in texts)


def test_a_suggestion_leads_to_its_neighbours(page, model):
    result = submit(page, "#lab-word", "govierno")
    result.get_by_text("gobierno", exact=True).first.click()
    page.wait_for_function(IDLE)
    assert page.input_value("#lab-word") == "gobierno"
    assert listed(result) == [word for word, _ in birnn.neighbors(model, "gobierno", top=8)]


def test_typed_markup_stays_text_and_nothing_widens_the_page(page):
    for text in ("<script>hacked=1</script><img src=x onerror=hacked=1>", "w" * 150):
        for field in FIELDS:
            submit(page, field, text)
        assert page.locator(".lab script, .lab img").count() == 0
        assert page.eval_on_selector_all(
            ".lab", "f => f.every(e => e.scrollWidth <= e.clientWidth)"
        )
    assert page.evaluate("window.hacked") is None


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        pytest.param("#lab-sentence", " \u200b ", "Escribe una oración", id="empty"),
        pytest.param("#lab-sentence", "sí " * 61, "61 palabras", id="many-words"),
        pytest.param("#lab-sentence", "漢" * 70, "211 piezas", id="many-pieces"),
        pytest.param("#lab-sentence", "___ " * 6, "5 huecos", id="many-gaps"),
        pytest.param("#lab-sentence", "___ ___" + " y" * 29, "30 piezas", id="long-beam"),
        pytest.param("#lab-prompt", "a" * 20_000, "1000 caracteres", id="many-characters"),
        pytest.param("#lab-prompt", "el ___ come", "sin huecos", id="gap-in-prompt"),
        pytest.param("#lab-word", "", "una sola palabra", id="no-word"),
        pytest.param("#lab-word", "por qué", "una sola palabra", id="two-words"),
    ],
)
def test_bad_input_gets_a_message(page, field, text, message):
    result = submit(page, field, text)
    assert message in result.inner_text() and result.locator("li").count() == 0


def test_only_the_last_question_is_answered(page):
    page.evaluate(
        """(texts) => texts.forEach((text) => {
            document.getElementById("lab-sentence").value = text;
            document.getElementById("lab-score").requestSubmit();
        })""",
        ["el ___ de ___ y ___", "uno", "dos"],
    )
    page.wait_for_function(IDLE)
    assert page.locator("#lab-score .lab-token").all_inner_texts() == ["dos"]


def test_back_brings_what_was_typed_and_its_answers(fresh, site):
    def state():
        fresh.wait_for_selector("#lab-loading:has-text('listo')")
        fresh.wait_for_function(IDLE)
        values = fresh.eval_on_selector_all(".lab input", "all => all.map((e) => e.value)")
        return values, fresh.locator("form.lab").all_inner_texts()

    fresh.goto(site + ADDRESS)
    for field, text in zip(FIELDS, ("Hoy llueve mucho.", "Mi tía", "mesa"), strict=True):
        submit(fresh, field, text)
    fresh.press("#lab-temperature", "ArrowLeft")
    fresh.click(".lab-word >> nth=1")
    before = state()
    assert before[0] == ["Hoy llueve mucho.", "Mi tía", "0.6", "mesa"]
    fresh.goto(site + "_static/icono.svg")
    fresh.evaluate("setTimeout(() => history.back())")
    assert state() == before


def test_it_works_opened_from_the_disk(fresh, built):
    fresh.goto((built / ADDRESS).as_uri())
    assert submit(fresh, "#lab-sentence", "Hoy llueve.").locator(".lab-word").count() == 3


@pytest.mark.parametrize("fault", ["cut", "cut-unannounced", "damaged"])
def test_a_failed_download_says_so_and_can_be_retried(fresh, network, fault):
    network.fault, network.pattern = fault, SIXTH_PART
    fresh.goto(network.site + ADDRESS)
    fresh.fill("#lab-sentence", "Hoy llueve.")
    fresh.press("#lab-sentence", "Enter")
    fresh.wait_for_selector("#lab-loading:has-text('se ha cortado')")
    network.fault = None
    fresh.click("#lab-score button:has-text('Reintentar')")
    fresh.wait_for_function(IDLE)
    assert fresh.locator(".lab-word").count() == 3  # la pregunta que esperaba
    first = [name for name in network.requests if name.endswith("-00.js")]
    assert len(first) == 1 + (fault == "damaged")  # lo que llegó bien no se pide otra vez


def test_a_slow_download_shows_progress_and_examples_and_is_not_called_cut(browser, network):
    network.fault, network.pattern = "stalled", SIXTH_PART
    page = new_phone(browser)
    page.clock.install()
    page.goto(network.site + ADDRESS)
    page.wait_for_function("laboratory.progress > 0.97")
    expect(page.locator("#lab-loading")).to_contain_text("Descargando el modelo… 98 %")
    page.click(".lab-word >> nth=3")
    expect(page.locator(".lab-columns li")).to_have_count(18)
    for example in page.locator("#lab-score .lab-examples button").all():
        example.click()
        assert page.locator("#lab-score [aria-busy=true]").count() == 0
    expect(page.locator("#lab-neighbors li")).to_have_count(8)
    page.clock.fast_forward(31_000)
    expect(page.locator("#lab-loading")).to_contain_text("Va despacio")
    expect(page.locator("#lab-loading progress")).to_be_visible()
    assert "cortado" not in page.inner_text("article")
    network.released.set()  # si al final llega, sirve
    page.wait_for_function(IDLE)
    page.close()


def test_only_the_laboratory_downloads_the_model_and_within_12_mb(built):
    pages = [p.name for p in built.rglob("*.html") if "carga.js" in p.read_text("utf-8")]
    assert pages == ["laboratorio.html"]
    files = (built / "_static/laboratorio").rglob("*.*")
    assert sum(len(gzip.compress(file.read_bytes(), 1)) for file in files) < 11.5e6
