import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from birnn.course.grader.assignments import catalog
from birnn.course.grader.assignments.notebooks import parse
from birnn.course.installer import install_cell

COURSEWORK = Path(__file__).parents[2] / "coursework"
REGION = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)(.*?)END [SHM]", re.S)


def test_release_leaves_no_secret_anywhere(teacher, source):
    teacher.run("release mini -o copias")
    text = Path("copias/mini.ipynb").read_text("utf-8")
    assert source.read_text("utf-8").count("SECRETO") == 11
    assert "SECRETO" not in text
    notebook = nbformat.reads(text, 4)
    nbformat.validate(notebook)
    assert notebook.metadata.birnn.assignment == "mini"
    assert notebook.cells[2].source.endswith("    raise NotImplementedError()")
    assert notebook.cells[3].metadata.editable is False


@pytest.mark.parametrize("path", sorted(COURSEWORK.glob("*/*.ipynb")), ids=lambda p: p.stem)
def test_real_assignment_is_released_without_secrets(path):
    assignment = catalog.load(path.stem, COURSEWORK)
    handout, source = nbformat.reads(assignment.handout, 4), nbformat.read(path, 4)
    nbformat.validate(handout)
    assert set(handout.metadata) == {"kernelspec", "birnn"}
    assert sum(cell.points for cell in assignment.solved) == 100
    assert not re.search("BEGIN |import nbgrader|from nbgrader", assignment.handout)
    for given, original in zip(handout.cells, source.cells, strict=True):
        assert not given.get("outputs") and not given.get("attachments")
        assert set(given.metadata) <= {"nbgrader", "editable", "deletable"}
        public = REGION.sub("", original.source) + catalog.CODE_STUB
        for region in REGION.findall(original.source):
            for line in map(str.strip, region.splitlines()):
                assert line in public or line not in given.source
        if original.metadata.get("nbgrader", {}).get("solution"):
            assert "Criterios" not in given.source


def test_pages_of_the_site_hold_no_solution():
    root = COURSEWORK.parent
    assert 'include_patterns: ["book/**"]' in (root / "_config.yml").read_text("utf-8")
    texts = [path.read_text("utf-8") for path in (root / "book").rglob("*.md")]
    for path in (root / "book").glob("*.ipynb"):
        texts += [cell.source for cell in parse(path.read_bytes()).cells]
    book = " ".join(" ".join(texts).split())
    regions = [
        " ".join(region.strip("#= \n").split())
        for path in COURSEWORK.glob("*/*.ipynb")
        for cell in parse(path.read_bytes()).cells
        for region in REGION.findall(cell.source)
    ]
    assert regions and not [region for region in regions if region in book]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("BEGIN HIDDEN TESTS", "BEGIN HIDEN TESTS", "celda 3"),
        ("BEGIN HIDDEN TESTS", "begin hidden tests", "celda 3"),
        ("END MARK SCHEME", "", "celda 8 no van por parejas"),
        ('"solution": true', '"solution": false', "celda 2 no es del tipo"),
        ('"doble-cero"', '"doble"', "«doble» está repetido"),
        ('"points": 1,', "", "rechaza la celda 3"),
        ('"schema_version": 3', '"schema_version": 1', "rechaza la celda 1"),
        ("{", "", "dañado"),
    ],
)
def test_faulty_source_is_refused_instead_of_leaking(teacher, source, old, new, cause):
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    assert cause in teacher.run("release -o copias", code=1)
    assert not Path("copias/mini.ipynb").exists()


def test_release_replaces_only_an_untouched_copy(teacher, source, notebook):
    teacher.run("release -o copias")
    first = json.loads(Path("copias/mini.ipynb").read_bytes())["metadata"]["birnn"]
    source.write_text(source.read_text("utf-8").replace("Calcula", "Halla"), "utf-8")
    teacher.run("release -o copias")
    assert json.loads(Path("copias/mini.ipynb").read_bytes())["metadata"]["birnn"] != first
    Path("copias/mini.ipynb").write_bytes(notebook())
    assert "ya existe" in teacher.run("release -o copias", code=1)
    assert "ya existe" in teacher.run("release -o coursework/mini", code=1)
    assert Path("copias/mini.ipynb").read_bytes() == notebook()


def test_private_sources(teacher, in_process):
    Path("coursework").rename("privadas")
    teacher.run("release mini --source privadas -o copias")
    assert "Las que hay: mini." in teacher.run("release x --source privadas -o copias", code=1)
    assert "--source" in teacher.run("release --source copias -o copias", code=1)


def test_missing_extra_is_explained(teacher, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    assert '".[course]"' in teacher.run("release -o copias", code=1)


def test_help_and_checks_do_not_need_the_extra():
    code = "import birnn.cli.course, birnn.course.checks.common, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "birnn.cli.course" in loaded and "nbgrader" not in loaded


def test_release_takes_several_names_and_the_wheels_address(teacher):
    url = "https://example.invalid/curso/birnn-1.0.0-py3-none-any.whl"
    line = f"release --source '{COURSEWORK}' --no-check -o copias"
    assert "No existe la tarea «x»" in teacher.run(f"{line} celdas x", code=1)
    assert "--wheel espera" in teacher.run(f"{line} celdas --wheel birnn", code=1)
    assert not Path("copias").exists()
    teacher.run(f"{line} celdas similitud --wheel {url}")
    copies = sorted(Path("copias").iterdir())
    assert [path.stem for path in copies] == ["celdas", "similitud"]
    assert {parse(path.read_bytes()).cells[0].source for path in copies} == {install_cell(url)}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("== 9", "== 10", "Con la solución, «Prueba 3»: No es el cuadrado."),
        ("assert double(0) == 0", "assert 0 == 0", "La copia en blanco pasa «Prueba 1»"),
        ('"# Prueba\\n', "\"print('✗ Otra regla.')\\n", "✗ Otra regla."),
    ],
)
def test_broken_variant_is_not_released(teacher, source, in_process, old, new, cause):
    source.write_text(source.read_text("utf-8").replace(old, new), "utf-8")
    assert cause in teacher.run("release mini --source coursework -o copias", code=1)
    assert not Path("copias").exists()


def test_grading_the_solution_of_a_broken_variant_says_so(teacher, source, in_process):
    source.write_text(source.read_text("utf-8").replace("== 9", "== 10"), "utf-8")
    teacher.run("grade mini coursework/mini/mini.ipynb --student Solución -o notas")
    assert teacher.gradebook["Solución"]["estado"] == "tarea defectuosa"


def test_variant_says_what_the_public_solution_scores(teacher, source, in_process):
    Path("privadas/mini").mkdir(parents=True)
    text = source.read_text("utf-8").replace("x**2", "x**3").replace("== 9", "== -27")
    Path("privadas/mini/mini.ipynb").write_text(text, "utf-8")
    assert "pública obtiene 3 de 7" in teacher.run("release --source privadas -o copias")
