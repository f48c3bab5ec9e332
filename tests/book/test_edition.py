"""La edición del lector: cada conversión, y el resultado en todos los capítulos."""

import json
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT / "book" / "_ext"), str(ROOT / "scripts")]

import run_editions  # noqa: E402
from edition.myst import EditionError  # noqa: E402
from edition.notebook import edition  # noqa: E402
from edition.project import Address, Project, read_address  # noqa: E402

PAGES = sorted(path.stem for path in ROOT.glob("book/[0-9][0-9]-*.ipynb"))
PAGES += ["glosario", "notacion"]
PLAIN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, allow_labels=False)
MYST = re.compile(r"\{[\w:-]+\}|:::|^:\w+:|^: |\([\w-]+\)=|\b(?:eq|fig|ej|sec|cap)-\w|\$", re.M)
WHEEL = "birnn-9.0-py3-none-any.whl"
OTHER = "(cap-otro)=\n# Otro\n\n(sec-otro-fin)=\n## ¿Y el `fin`?\n\n$$x$$ (eq-otro-x)"
GLOSSARY = ":::{glossary}\nlote\n  Varias.\n\ntasa de aprendizaje\n  El paso.\n:::"
EXERCISE = ":::{exercise} Suma\n:label: ej-suma\n\nCalcula.\n:::\n\n"
START, END = ":::{solution-start} ej-suma\n\nDespliega.\n:::", ":::{solution-end}\n:::"


def shown(notebook):
    """El texto del cuaderno, tal como lo compone un Markdown que no sabe nada de MyST."""
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(map(PLAIN.render, cells)), "html.parser")


def leftovers(notebook):
    page = shown(notebook)
    found = [code["class"] for code in page.select('code[class^="language-{"]')]
    for element in page.select("code, .math, table.birnn-table"):
        element.replace_with("…")
    return found + MYST.findall(page.get_text())


@pytest.fixture(scope="module")
def book():
    project = Project(ROOT)
    project.address = Address(None, "main", None)
    return project.notebooks, {page: edition(project, page, WHEEL) for page in PAGES}


@pytest.mark.parametrize("page", PAGES)
def test_no_myst_is_left(book, page):
    sources, editions = book
    nbformat.validate(editions[page])
    assert leftovers(sources[page]), "la prueba no reconoce el MyST del original"
    assert leftovers(editions[page]) == []
    assert not any("mystnb" in cell.metadata for cell in editions[page].cells)


@pytest.mark.parametrize("page", PAGES)
def test_every_link_lands_on_a_notebook_and_a_heading(book, page):
    _, editions = book
    for link in shown(editions[page]).select('a:not([href^="http"])'):
        file, _, anchor = unquote(link["href"]).partition("#")
        cells = editions[file.removesuffix(".ipynb") or page].cells
        if anchor:
            assert anchor.isascii() and anchor.startswith("cell-id=") == bool(file)
            anchor = anchor.removeprefix("cell-id=")
            (cell,) = [cell for cell in cells if f'id="{anchor}"' in cell.source]
            assert cell.id == anchor
            assert shown(new_notebook(cells=[cell])).select(f":is(h1, h2, h3, h4) #{anchor}")


@pytest.mark.parametrize("page", PAGES)
def test_all_code_is_kept_and_solutions_are_folded_text(book, page):
    sources, editions = book
    code = [cell for cell in sources[page].cells if cell.cell_type == "code"]
    runnable = run_editions.code(editions[page])
    folded = [each.get_text() for each in shown(editions[page]).select("details code")]
    for cell in code:
        if cell.metadata.get("jupyter"):  # así marca las soluciones scripts/refresh.py
            assert cell.source.rstrip() + "\n" in folded and cell.source not in runnable
        else:
            assert cell.source in runnable


def configure(folder, url="", baseurl=""):
    config = {"repository": {"url": url, "branch": "main"}, "html": {"baseurl": baseurl}}
    (folder / "_config.yml").write_text(json.dumps(config))


@pytest.fixture
def convert(tmp_path):
    def convert(*cells, page="02-tema", alone=False, **address):
        (tmp_path / "book").mkdir()
        shutil.copy(ROOT / "book/referencias.bib", tmp_path / "book")
        (tmp_path / "book/glosario.md").write_text(GLOSSARY)
        configure(tmp_path, **address)
        cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in cells]
        for name, content in {page: cells, "03-otro": [new_markdown_cell(OTHER)]}.items():
            nbformat.write(new_notebook(cells=content), tmp_path / f"book/{name}.ipynb")
        return edition(Project(tmp_path), page, WHEEL, alone)

    return convert


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{ref}`capítulo\n3 <cap-otro>`", "[capítulo 3](03-otro.ipynb)"),
        ("{ref}`cap-otro`", "[Otro](03-otro.ipynb)"),
        ("{ref}`fin <sec-otro-fin>`", "[fin](03-otro.ipynb#cell-id=ir-a-3-1-y-el-fin)"),
        ("{eq}`eq-otro-x`", "[(3.1)](03-otro.ipynb)"),
        (
            "{term}`lotes <lote>` y [notación](notacion.md)",
            "[lotes](glosario.ipynb#cell-id=ir-a-lote) y notación",
        ),
        ("{cite:t}`schuster1997`", "Schuster y Paliwal (1997)"),
        ("{cite:p}`pascanu2013, elman1990`", "(Elman, 1990; Pascanu et al., 2013)"),
        ("`a[0](b)`, $[a](b)$ y [web](https://example.org)", None),
        ("```python\nf = {eq}`x`\n```", None),
        ("$$a$$\n\n$$\nb\n$$ (eq-b)", "$$ a $$ $$ b \\tag{2.1} $$"),
        ("`toy`\n: Siete.\n  Pocas.", "- **`toy`**. Siete. Pocas."),
    ],
)
def test_conversion(convert, source, expected):
    assert convert(source).cells[1].source.split() == (expected or source).split()


def test_a_notebook_downloaded_alone_names_what_it_cannot_link(convert):
    source = "{ref}`capítulo 3 <cap-otro>`, {ref}`el fin <sec-otro-fin>`, {eq}`eq-otro-x`, "
    notebook = convert(source + "{term}`lotes <lote>`, [glosario](glosario.md)", alone=True)
    assert (
        notebook.cells[1].source == "capítulo 3, el fin (sección 3.1), (3.1), lotes, glosario"
    )


def test_a_formula_stays_inside_its_list_item(convert):
    page = shown(convert("1. Uno:\n\n   $$\n   a\n   $$ (eq-a)\n\n   Sigue.\n2. Dos."))
    first, _ = page.select("ol > li")
    assert first.get_text().split() == ["Uno:", "a", "\\tag{2.1}", "Sigue."]


def test_the_opening_chapter_has_no_number(convert):
    page = shown(convert("# Antes\n\n## Uno", EXERCISE, page="00-antes"))
    assert [h.text for h in page.select("h1, h2, h3")] == ["Antes", "Uno", "Ejercicio 1 (Suma)"]


def test_a_solution_folds_its_code_outputs_and_figure_in_one_cell(convert):
    outputs = [
        new_output("stream", text="4\n"),
        new_output("display_data", {"image/png": "AA"}),
    ]
    figure = {"figure": {"name": "fig-a", "caption": "Un *pie*."}, "image": {"alt": '"Curva"'}}
    cell = new_code_cell("print(2 + 2)", outputs=outputs, metadata={"mystnb": figure})
    notebook = convert(EXERCISE + START, "Primero.", cell, f"Después.\n\n{END}\n\nFuera.")
    (solution,) = shown(notebook).select("details:not([open])")
    assert " ".join(solution.get_text().split()) == (
        "Solución del ejercicio 2.1 Primero. Código: print(2 + 2) Salida: 4 "
        "Figura 2.1. Un pie. Después."
    )
    boxes = [box.get_text().split() for box in solution.select("div[style*=border]")]
    assert boxes == [["Código:", "print(2", "+", "2)"], ["Salida:", "4"]]
    assert solution.img["alt"] == '"Curva"'
    assert notebook.cells[-2].source == "Fuera."


def test_with_an_address_links_and_installation_go_to_the_site(convert):
    source = "{ref}`fin <sec-otro-fin>` {term}`tasa de aprendizaje` [n](notacion.md)"
    notebook = convert(source, url="https://github.com/Example/libro")
    site = "https://example.github.io/libro"
    assert f"{site}/cuadernos/{WHEEL}" in notebook.cells[0].source
    assert [link["href"] for link in shown(notebook).select("a")] == [
        f"{site}/book/03-otro.html#sec-otro-fin",
        f"{site}/book/glosario.html#term-tasa-de-aprendizaje",
        f"{site}/book/notacion.html",
        f"{site}/book/02-tema.html",
    ]


@pytest.mark.parametrize(
    ("url", "baseurl", "site"),
    [
        ("", "", None),
        ("https://github.com/example/example.github.io/", "", "https://example.github.io/"),
        ("https://github.com/example/libro", "https://example.org/a", "https://example.org/a/"),
        ("", "https://example.org/", "https://example.org/"),
    ],
)
def test_site_address(tmp_path, url, baseurl, site):
    configure(tmp_path, url, baseurl)
    assert read_address(tmp_path).site == site


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (":::{tab-set}\n:::", "{tab-set}"),
        ("{kbd}`A`", "{kbd}"),
        ("{eq}`eq-nada`", "eq-nada"),
        ("{term}`inventado`", "inventado"),
        ("{cite:p}`nadie`", "nadie"),
        (":::{exercise}\nCalcula.\n:::", ":label:"),
        (EXERCISE + START, "le falta su final"),
    ],
)
def test_what_cannot_be_converted_is_named(convert, source, cause):
    with pytest.raises(EditionError, match=f"02-tema.ipynb.*{re.escape(cause)}"):
        convert(source)


def test_the_runner_repeats_each_cell_and_then_each_solution(convert, tmp_path):
    cells = [new_code_cell("a = [1]"), EXERCISE + START, new_code_cell("a.pop()"), END]
    reader = convert(*cells)
    steps = run_editions.twice(nbformat.read(tmp_path / "book/02-tema.ipynb", 4), reader)
    failure = run_editions.run(steps, str(tmp_path), kernel="python3")
    assert failure.startswith("falla una solución al repetirla") and "IndexError" in failure
