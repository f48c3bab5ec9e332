"""Qué ediciones elige `run_editions.py --changed`, en un libro de tres capítulos."""

import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

ROOT = Path(__file__).parents[2]
sys.path[:0] = [str(ROOT / "book" / "_ext"), str(ROOT / "scripts")]

import run_editions  # noqa: E402
from edition import notebook  # noqa: E402

PAGES = ["01-uno", "02-dos", "03-tres"]


@pytest.fixture
def write(tmp_path):
    (tmp_path / "book").mkdir()
    shutil.copy(ROOT / "_config.yml", tmp_path)

    def write(page, code="1", prose="# Tema"):
        cells = [new_markdown_cell(prose), new_code_cell(f"{code}  # {page}")]
        nbformat.write(new_notebook(cells=cells), tmp_path / f"book/{page}.ipynb")

    for page in PAGES:
        write(page)
    return write


@pytest.fixture
def ran(write, tmp_path, monkeypatch):
    """Lanza el guion, sin núcleo de Jupyter, y da los capítulos cuyo código llegó a `run`."""
    seen = set()

    def run(steps, folder):
        code = "\n".join(source for _, source in steps)
        seen.update(page for page in PAGES if page in code)
        return "falla" if "1 / 0" in code else None

    monkeypatch.setattr(run_editions, "ROOT", tmp_path)
    monkeypatch.setattr(run_editions, "RECORD", tmp_path / "editions.json")
    monkeypatch.setattr(run_editions.bundle, "wheel_name", lambda root: "birnn.whl")
    monkeypatch.setattr(run_editions, "prepare_kernel", lambda scratch: None)
    monkeypatch.setattr(run_editions, "run", run)

    def ran(*arguments):
        seen.clear()
        monkeypatch.setattr(sys, "argv", ["run_editions.py", *arguments])
        run_editions.main()
        return sorted(seen)

    return ran


def test_only_changed_code_and_the_named_chapters_run_again(ran, write):
    assert ran("--changed") == PAGES
    assert ran("--changed") == []
    write("02-dos", code="2")
    write("03-tres", prose="# Otro título")
    assert ran("--changed", "book/01-uno.ipynb") == ["01-uno", "02-dos"]
    assert ran("--changed") == []
    assert ran() == PAGES


def test_a_generator_that_writes_other_code_runs_them_all(ran, monkeypatch):
    ran()
    monkeypatch.setattr(notebook, "install_cell", lambda url: "import birnn")
    assert ran("--changed") == PAGES


def test_a_failed_edition_runs_until_it_passes(ran, write):
    write("02-dos", code="1 / 0")
    for _ in range(2):
        with pytest.raises(SystemExit, match=r"Fallan: 02-dos$"):
            ran("--changed")
    write("02-dos")
    assert ran("--changed") == ["02-dos"]
