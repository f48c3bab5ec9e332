"""Lo de `release2/` se escribió con el formato 2, y no se regenera nunca."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from birnn.course.grader.assignments import catalog
from birnn.course.grader.assignments.notebooks import Cell, parse
from birnn.course.grader.marks import records
from birnn.course.grader.running import runner
from birnn.course.grader.running.execution import Outcome
from birnn.course.grader.running.merging import merge

STORED = Path(__file__).with_name("release2")
COURSEWORK = Path(__file__).parents[2] / "coursework"
HANDED_OUT = zipfile.Path(STORED / "repartidas.zip")


@pytest.mark.parametrize("handout", list(HANDED_OUT.iterdir()), ids=lambda path: path.stem)
def test_handed_out_copy_keeps_its_cells(handout):
    merged = merge(catalog.load(handout.stem, COURSEWORK), parse(handout.read_bytes()))
    assert merged.assignment.version == merged.version and not merged.altered


@pytest.mark.parametrize("name", ["puntuacion", "entidades"])
def test_marks_folder_is_graded_again_with_the_same_marks(teacher, name):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    teacher.run(f"grade {name} {name}.zip -o notas/{name} --source '{COURSEWORK}'")
    rows = teacher.rows("calificaciones.csv", f"notas/{name}")
    assert [(row["puntos"], row["estado"]) for row in rows] == [("76", "ok"), ("6", "ok")]


@pytest.mark.parametrize("name", ["puntuacion", "entidades"])
def test_stored_marks_still_name_a_known_edition(name):
    today = catalog.load(name, COURSEWORK)
    editions = {edition.digest for edition in (today, *today.earlier)}
    assert {r.source for r in records.load(STORED / "notas" / name).values()} <= editions


@pytest.mark.parametrize("line", ["birnn.load()", 'birnn.load("cotidiano")'])
def test_old_puntuacion_runs_with_the_model_that_it_was_written_for(monkeypatch, line):
    ran = []

    def execute(sources, *args):
        ran.extend(sources)
        return [Outcome() for _ in sources]

    monkeypatch.setattr(runner, "execute", execute)
    notebook = parse((HANDED_OUT / "puntuacion.ipynb").read_bytes())
    for cell in notebook.cells:
        cell.source = cell.source.replace("birnn.load()", line)
    notebook.cells.append(Cell("", True, "mine = birnn.load()"))
    merged = merge(catalog.load("puntuacion", COURSEWORK), notebook)
    runner.run(merged, {}, None, None)
    assert not merged.altered
    assert re.findall(r"birnn.load\(.*", "\n".join(ran)) == ['birnn.load("cotidiano")'] * 2
