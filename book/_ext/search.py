"""La búsqueda: Pagefind indexa el sitio ya escrito, sección por sección."""

import json
import shutil
import subprocess
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from pagefind_bin import get_executable  # type: ignore[import-untyped]
from search_records import Record, records
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config

SUBJECTS = Path(__file__).with_name("materias.yml")


def document(record: Record) -> str:
    fields = {
        "url": record.url,
        "title": record.title,
        "page": record.page,
        "code": record.code,
    }
    tags = [("meta", name, value) for name, value in fields.items()]
    tags += [("filter", "term", term) for term in record.terms]
    if record.title.startswith("birnn."):
        tags.append(("filter", "name", record.title.rpartition(".")[2]))
    head = "".join(
        f'<meta data-pagefind-{kind}="{name}[content]" content="{escape(value)}">'
        for kind, name, value in tags
    )
    return f"<html><head>{head}</head><body><p>{escape(record.text or '…')}</p></body></html>"


def index(pieces: list[Record], output: Path) -> None:
    shutil.rmtree(output, ignore_errors=True)
    with TemporaryDirectory() as folder:
        for number, record in enumerate(pieces):
            Path(folder, f"{number}.html").write_text(document(record), encoding="utf-8")
        # Sin idioma, porque sus raíces del español confunden «generación» con «género».
        options = ["--site", folder, "--output-path", str(output), "--force-language", "und"]
        subprocess.run([get_executable(), *options, "--silent"], check=True)
    for unused in output.glob("pagefind-*.*s"):  # sus interfaces: la nuestra es buscar.js
        unused.unlink()


def pack(output: Path) -> None:
    """Una página abierta desde el disco no puede leer archivos, pero sí cargar un guion."""
    files = {
        path.relative_to(output).as_posix(): b64encode(path.read_bytes()).decode()
        for path in sorted(output.rglob("*.*"))
    }
    script = f"window.pagefindFiles = {json.dumps(files)};"
    (output / "sin-servidor.js").write_text(script, encoding="utf-8")


def build(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        addresses = [f"{name}.html" for name in sorted(app.env.found_docs)]
        pages = {name: (app.outdir / name).read_text(encoding="utf-8") for name in addresses}
        subjects = yaml.safe_load(SUBJECTS.read_text(encoding="utf-8"))
        index(records(pages, subjects), app.outdir / "pagefind")
        pack(app.outdir / "pagefind")


def add_template(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(Path(__file__).parent / "templates")]


def drop_sphinx_index(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def add_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {}, "search.html"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", add_template)
    app.connect("builder-inited", drop_sphinx_index)
    app.connect("html-collect-pages", add_page)
    app.connect("build-finished", build, priority=600)  # con los rótulos ya traducidos
    return {"parallel_read_safe": True}
