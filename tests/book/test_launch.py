"""Las descargas, Colab y Binder, con una dirección de ejemplo que nunca se visita."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
CHAPTER = nbformat.v4.new_notebook(
    cells=[
        nbformat.v4.new_markdown_cell("(cap-tema)=\n# Tema\n\nUn párrafo."),
        nbformat.v4.new_code_cell("import birnn"),
    ],
    metadata={"language_info": {"name": "python", "pygments_lexer": "ipython3"}},
)


def build(folder, url):
    shutil.copytree(
        ROOT / "book", folder / "book", ignore=shutil.ignore_patterns("*.md", "*.ipynb")
    )
    config = (ROOT / "_config.yml").read_text(encoding="utf-8")
    config = re.sub(r"(?m)^  url: .*\n  branch: .*", f'  url: "{url}"\n  branch: main', config)
    (folder / "_config.yml").write_text(config, encoding="utf-8")
    (folder / "_toc.yml").write_text("format: jb-book\nroot: book/01-tema\n")
    nbformat.write(CHAPTER, folder / "book/01-tema.ipynb")
    program = shutil.which("jupyter-book", path=Path(sys.executable).parent)
    return subprocess.run(
        [program, "build", folder, "-W", "-q"], capture_output=True, text=True
    )


def code(path):
    cells = nbformat.reads(path.read_text(encoding="utf-8"), 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


def outside_links(folder):
    page = (folder / "_build/html/book/01-tema.html").read_text(encoding="utf-8")
    return re.findall(r'href="(https?://[^"]+)"', page)


def test_an_address_adds_buttons_to_an_edition_that_installs_the_sites_wheel(tmp_path):
    result = build(tmp_path, "https://github.com/example/libro.git")
    assert result.returncode == 0, result.stderr
    assert outside_links(tmp_path) == [
        "https://colab.research.google.com/github/example/libro/blob/gh-pages/cuadernos/01-tema.ipynb",
        "https://mybinder.org/v2/gh/example/libro/main?urlpath=lab/tree/cuadernos/01-tema.ipynb",
    ]
    site = tmp_path / "_build/html"
    install, title, cell, _ = nbformat.read(site / "cuadernos/01-tema.ipynb", 4).cells
    wheel = re.search("https://example.github.io/libro/([^']+)", install.source)[1]
    assert (
        "birnn/models/bundled/cotidiano.safetensors" in zipfile.ZipFile(site / wheel).namelist()
    )
    assert (title.source.partition("<span")[0], cell.source) == ("# 1. Tema", "import birnn")


def test_no_address_means_no_link_and_a_zip_that_is_enough(tmp_path):
    result = build(tmp_path, "")
    assert result.returncode == 0, result.stderr
    assert outside_links(tmp_path) == []
    published = tmp_path / "_build/html/cuadernos"
    folder = zipfile.Path(published / "cuadernos.zip", "cuadernos/")
    wheel, *_ = (folder / "requirements.txt").read_text().split()
    assert (folder / Path(wheel).name).read_bytes() == (published / wheel).read_bytes()
    assert code(folder / "01-tema.ipynb") == code(published / "01-tema.ipynb")
    assert "http" not in (folder / "01-tema.ipynb").read_text(encoding="utf-8")


def test_an_address_that_colab_cannot_open_is_explained(tmp_path):
    result = build(tmp_path, "https://example.org/cuenta/libro")
    assert result.returncode != 0
    assert "repository.url debe ser https://github.com/CUENTA/NOMBRE" in result.stderr
