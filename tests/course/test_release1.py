"""Lo de `release1/` lo escribió la versión 1.0.0, y no se regenera nunca."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from birnn.course.grader.assignments import catalog
from birnn.course.grader.assignments.notebooks import parse
from birnn.course.grader.running.merging import merge

STORED = Path(__file__).with_name("release1")
COURSEWORK = Path(__file__).parents[2] / "coursework"
HANDED_OUT = zipfile.Path(STORED / "repartidas.zip")


@pytest.mark.parametrize("handout", list(HANDED_OUT.iterdir()), ids=lambda path: path.stem)
def test_handed_out_copy_keeps_its_imports_and_its_cells(handout):
    cells = json.loads(handout.read_bytes())["cells"]
    code = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
    names = {}
    exec("\n".join(re.findall(r"(?m)^(?:from|import) birnn.*", code)), names)
    for module, name in re.findall(r"\b(birnn|checks)\.(?!course|text|nn|common)(\w+)", code):
        assert hasattr(names[module], name)
    today = catalog.load(handout.stem, COURSEWORK)
    merged = merge(today, parse(handout.read_bytes()))
    assert merged.assignment.version == merged.version and not merged.altered


def test_marks_folder_is_graded_again_with_the_same_marks(teacher):
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    before = Path("notas/calificaciones.csv").read_bytes()
    teacher.run(f"grade vocabulario entregas.zip -o notas --source '{COURSEWORK}'")
    after = Path("notas/calificaciones.csv").read_bytes()
    assert [row.rpartition(b";")[0] for row in after.splitlines()] == before.splitlines()
    assert b"Estudiante 01;77;100;ok;62;15;0" in before
