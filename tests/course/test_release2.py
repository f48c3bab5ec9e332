"""Lo de `release2/` se escribió con el formato 2, y no se regenera nunca."""

import shutil
import zipfile
from pathlib import Path

import pytest

from birnn.course.grader.assignments import catalog
from birnn.course.grader.assignments.notebooks import parse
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
