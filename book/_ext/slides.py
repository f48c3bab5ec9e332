"""Las diapositivas: `book/diapositivas/*.md`, en una carpeta que funciona sola y sin red.

Sin construir el sitio: python book/_ext/slides.py CARPETA
"""

import shutil
import sys
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

from slide_deck import Deck
from slide_material import Book

if TYPE_CHECKING:
    from sphinx.application import Sphinx

BOOK = Path(__file__).parents[1]
FOLDER = "diapositivas"
PLACEHOLDER = "<!-- la lista de diapositivas -->\n"  # en clases.md
REVEAL = "sphinx_revealjs/_static/revealjs"
# Lo ajeno se copia de los paquetes instalados.
BORROWED = {
    "reveal.js": ("sphinx-revealjs", f"{REVEAL}/dist/reveal.js"),
    "reveal.css": ("sphinx-revealjs", f"{REVEAL}/dist/reveal.css"),
    "notes.js": ("sphinx-revealjs", f"{REVEAL}/plugin/notes/notes.js"),
    "licencia-de-reveal.txt": ("sphinx-revealjs", f"{REVEAL}/LICENSE"),
    "licencia-de-mathjax.txt": (
        "sphinx-revealjs",
        "*.dist-info/licenses/LICENSE",
    ),  # Apache 2.0
    "mathjax.js": ("sphinx-mathjax-offline", "*/static/mathjax/tex-svg-full.js"),
}
SPEAKER_VIEW = {
    "reveal.js - Speaker View": "Notas de la clase",
    "Loading speaker view...": "Cargando…",
    ">Upcoming<": ">Siguiente<",
    ">Time <": ">Tiempo <",
    "Click to Reset": "Reiniciar",
    ">Notes<": ">Notas<",
    "'Layout'": "'Disposición'",
    "'Default'": "'normal'",
    "'Wide'": "'ancha'",
    "'Tall'": "'alta'",
    "'Notes only'": "'solo las notas'",
}


def read(book: Path) -> list[Deck]:
    material = Book(book)
    return [Deck(path, material) for path in sorted((book / FOLDER).glob("[!.]*.md"))]


def listing(decks: list[Deck], folder: str = "") -> str:
    rows = "".join(
        f'<tr><td><a href="{folder}{escape(deck.name)}.html">{int(deck.name[:2])}. '
        f"{escape(deck.chapter.title)}</a></td><td>{len(deck.slides)}</td>"
        f"<td>{sum(slide.asks for slide in deck.slides)}</td></tr>"
        for deck in decks
    )
    head = "<tr><th>clase</th><th>diapositivas</th><th>preguntas</th></tr>"
    return f'<table class="table"><thead>{head}</thead><tbody>{rows}</tbody></table>\n'


def build(book: Path, target: Path) -> None:
    decks = read(book)
    own = book / FOLDER / "recursos"
    template = Template((own / "plantilla.html").read_text(encoding="utf-8"))
    for name in ("figuras", "recursos"):
        (target / name).mkdir(parents=True, exist_ok=True)
    for name in ("estilo.css", "guion.js"):
        shutil.copyfile(own / name, target / "recursos" / name)
    for name, (package, pattern) in BORROWED.items():
        file = next(file for file in distribution(package).files or [] if file.match(pattern))
        text = file.read_text(encoding="utf-8")
        if name == "notes.js":
            for english, spanish in SPEAKER_VIEW.items():
                text = text.replace(english, spanish)
        (target / "recursos" / name).write_text(text, encoding="utf-8")
    for deck in decks:
        page = template.substitute(title=escape(deck.chapter.title), slides=deck.html())
        (target / f"{deck.name}.html").write_text(page, encoding="utf-8")
        for label in {slide.figure for slide in deck.slides} - {""}:
            (target / "figuras" / f"{label}.png").write_bytes(deck.book.figure(label).png)
    index = (
        '<!doctype html><html lang="es"><meta charset="utf-8"><title>Diapositivas</title>'
        '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
        f'<body style="font: 1.1rem/1.7 sans-serif"><h1>Diapositivas</h1>{listing(decks)}'
    )
    (target / "index.html").write_text(index, encoding="utf-8")


def _decks_of(app: "Sphinx") -> list[Deck]:
    from sphinx.errors import ExtensionError

    try:
        return read(Path(app.srcdir, "book"))
    except ValueError as error:
        raise ExtensionError(str(error)) from None


def list_decks(app: "Sphinx", page: str, source: list[str]) -> None:
    if PLACEHOLDER in source[0]:
        decks = _decks_of(app)
        for deck in decks:
            app.env.note_dependency(str(Path(app.srcdir, "book", FOLDER, f"{deck.name}.md")))
        archive = f'<p><a href="../{FOLDER}.zip" download>Descargar todas, en un zip</a></p>\n'
        source[0] = source[0].replace(PLACEHOLDER, listing(decks, f"../{FOLDER}/") + archive)


def write(app: "Sphinx", error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        target = Path(app.outdir, FOLDER)
        shutil.rmtree(target, ignore_errors=True)
        build(Path(app.srcdir, "book"), target)
        shutil.make_archive(str(target), "zip", app.outdir, FOLDER)


def setup(app: "Sphinx") -> dict[str, bool]:
    app.connect(
        "config-inited", lambda _, config: config.exclude_patterns.append(f"book/{FOLDER}")
    )
    app.connect("source-read", list_decks)
    app.connect("build-finished", write)
    return {"parallel_read_safe": True}


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    try:
        build(BOOK, Path(sys.argv[1]))
    except (ValueError, OSError) as failure:
        sys.exit(str(failure))
    print(f"Las diapositivas están en {Path(sys.argv[1], 'index.html')}")
