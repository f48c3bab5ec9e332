# mypy: disable-error-code="import-untyped"
"""Publica la edición del lector en `cuadernos/`, y le dirige las descargas, Colab y Binder."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from edition import bundle
from edition.myst import EditionError
from edition.project import FOLDER, Project, read_address
from sphinx.application import Sphinx
from sphinx.errors import ConfigError
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

import birnn

PACKAGE = Path(birnn.__file__).parents[1]  # la carpeta de su pyproject.toml


def downloads() -> dict[str, str]:
    return {"zip": bundle.ARCHIVE, "wheel": bundle.wheel_name(PACKAGE)}


class Offer(SphinxRole):
    """``{offer}`zip` `` y ``{offer}`wheel` `` enlazan con esos archivos del sitio."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        name = downloads()[self.text]
        url = relative_uri(self.env.docname, f"{FOLDER}/{name}")
        return [nodes.reference("", name, refuri=url)], []


def button(text: str, tooltip: str, icon: str, url: str) -> dict[str, str]:
    return {"type": "link", "text": text, "tooltip": tooltip, "icon": f"fas {icon}", "url": url}


def download_buttons(base: str, notebook: str) -> list[dict[str, str]]:
    archive, wheel = (f"{base}/{name}" for name in downloads().values())
    own = button("Este cuaderno", "Descargar el capítulo", "fa-file", f"{base}/{notebook}")
    return [
        own | {"label": "download-source-button"},
        button("Todos (.zip)", "Los cuadernos y el paquete", "fa-file-zipper", archive),
        button("El paquete (.whl)", "Para instalar birnn", "fa-box", wheel),
    ]


def launch_group(repository: str, branch: str, path: str) -> dict[str, Any]:
    # Colab solo abre cuadernos de GitHub, y el sitio vive en la rama gh-pages.
    links = {
        "Colab": f"https://colab.research.google.com/github/{repository}/blob/gh-pages/{path}",
        "Binder": f"https://mybinder.org/v2/gh/{repository}/{branch}?urlpath=lab/tree/{path}",
    }
    return {
        "type": "group",
        "label": "launch-buttons",
        "icon": "fas fa-rocket",
        "tooltip": "Ejecutar este capítulo",
        "buttons": [button(s, f"Abrir en {s}", "fa-play", url) for s, url in links.items()],
    }


def add_buttons(app: Sphinx, page: str, _: str, context: dict[str, Any], *__: object) -> None:
    if context.get("page_source_suffix") != ".ipynb":
        return
    notebook, groups = f"{Path(page).name}.ipynb", context["header_buttons"]
    (menu,) = (group for group in groups if group.get("label") == "download-buttons")
    kept = [each for each in menu["buttons"] if each["type"] != "link"]
    menu["buttons"] = download_buttons(context["pathto"](FOLDER, 1), notebook) + kept
    address = read_address(Path(app.srcdir))
    if address.repository:
        groups.insert(
            0, launch_group(address.repository, address.branch, f"{FOLDER}/{notebook}")
        )


def publish(app: Sphinx, error: Exception | None) -> None:
    if error is not None or app.builder.format != "html":
        return
    try:
        project = Project(Path(app.srcdir))
        files = bundle.notebooks(project, downloads()["wheel"]) if project.chapters else {}
    except EditionError as problem:
        logging.getLogger(__name__).warning(str(problem))
        return
    folder = Path(app.outdir, FOLDER)
    shutil.rmtree(folder, ignore_errors=True)
    if files:
        folder.mkdir()
        wheel = bundle.build_wheel(PACKAGE, folder)
        for name, content in bundle.notebooks(project, wheel.name, alone=True).items():
            (folder / name).write_bytes(content)
        bundle.write_archive(PACKAGE, files, wheel, folder / bundle.ARCHIVE)


def check_address(app: Sphinx, _: object) -> None:
    try:
        read_address(Path(app.srcdir))
    except EditionError as error:
        raise ConfigError(str(error)) from None


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_role("offer", Offer())
    app.connect("config-inited", check_address)
    app.connect("html-page-context", add_buttons, priority=502)  # tras los botones del tema
    app.connect("build-finished", publish)
    return {"parallel_read_safe": True}
