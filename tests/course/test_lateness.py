"""Una persona tiene una sola nota, se den las órdenes en el orden que se den."""

import json
import shutil
import zipfile
from itertools import permutations
from pathlib import Path

import openpyxl
import pytest

pytestmark = pytest.mark.usefixtures("in_process")
SHEET = """\
Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 71,Estudiante 01,Submitted for grading – 1 day 2 hours late,,10.00,-,
Participant 72,Estudiante 02,Submitted for grading,,10.00,-,
"""
GRADE = "grade mini entregas.zip -o notas"
EXPORT = "export notas --to moodle --sheet hoja.csv -o subir"
BOOK = "gradebook notas -o curso.xlsx"
PENALTY = " --late-penalty 10"
WHY = "5.6 de 10 puntos. Eran 7, y se resta el 20 % por 2 días de retraso (10 % por día)."
NAME = "Estudiante 0{0}_7{0}_assignsubmission_file/mini.ipynb".format


@pytest.fixture
def moodle(teacher, notebook):
    """Los dos tienen 7 de 10; el primero, con dos días empezados de retraso."""
    Path("hoja.csv").write_text(SHEET, "utf-8")
    teacher.grade({NAME(n): notebook(porque=None) for n in (1, 2)})
    return teacher


def everywhere(teacher):
    """Las notas, según la carpeta, la hoja para Moodle y el libro del curso."""
    book = openpyxl.load_workbook("curso.xlsx", data_only=True)["Notas"]
    return [
        [float(row["puntos"]) for row in teacher.gradebook.values()],
        [float(row["Grade"]) for row in teacher.rows("mini-moodle.csv", "subir")],
        [row[4] for row in book.values][1:],
    ]


@pytest.mark.parametrize(
    "commands",
    [
        *permutations([GRADE, EXPORT, f"{BOOK} --roster hoja.csv{PENALTY}"]),
        [EXPORT, BOOK + PENALTY],
        [EXPORT + PENALTY, GRADE, BOOK],
    ],
)
def test_one_mark_in_any_order_and_the_page_says_why(moodle, commands):
    for command in commands:
        moodle.run(command)
    assert everywhere(moodle) == [[5.6, 7]] * 3
    with zipfile.ZipFile("subir/mini-comentarios.zip") as archive:
        late, punctual = (archive.read(name).decode() for name in archive.namelist())
    assert WHY in late and WHY in moodle.page("Estudiante 01") and "retraso" not in punctual
    assert WHY in moodle.rows("mini-moodle.csv", "subir")[0]["Feedback comments"]


def test_a_penalty_without_delays_is_refused_and_nothing_changes(moodle, notebook):
    before = {p: p.read_bytes() for p in Path("notas").rglob("*") if p.is_file()}
    Path("hoja.csv").write_text(SHEET.replace("Status", "Otra"), "utf-8")
    for command in (BOOK, EXPORT, "export notas --to moodle -o subir"):
        assert "quién se retrasó" in moodle.run(command + PENALTY, code=1)
    assert {path: path.read_bytes() for path in before} == before
    shutil.rmtree("notas")
    moodle.grade({"ana.ipynb": notebook()})
    assert "--late" in moodle.run(BOOK + PENALTY, code=1)
    assert not Path("curso.xlsx").exists() and not Path("subir").exists()


def test_one_sheet_does_not_give_its_delays_to_two_assignments(moodle):
    shutil.copytree("notas", "otras")
    for path in Path("otras/registro").glob("*.json"):
        path.write_text(
            path.read_text().replace('"assignment": "mini"', '"assignment": "otra"')
        )
    assert "Exporta antes" in moodle.run(f"{BOOK} otras --roster hoja.csv{PENALTY}", code=1)


def test_the_teacher_can_forgive_a_delay_or_drop_the_penalty(moodle, notebook):
    moodle.run(EXPORT + PENALTY)
    assert "súbelos otra vez" in moodle.run(f"{BOOK} --late-penalty 0")
    assert everywhere(moodle) == [[7, 7]] * 3
    Path("suya.ipynb").write_bytes(notebook(porque=None))
    moodle.run("grade mini suya.ipynb --student 'Estudiante 01' --late 0 -o notas")
    for command in (GRADE, EXPORT + PENALTY, BOOK):
        moodle.run(command)
    assert everywhere(moodle) == [[7, 7]] * 3


def test_work_that_arrives_after_the_sheet_waits_for_the_next_one(moodle, notebook):
    moodle.run(EXPORT + PENALTY)
    rows = moodle.grade({NAME(2): notebook(porque=None, doble=None)})
    assert [row["estado"] for row in rows.values()] == ["ok", "retraso desconocido"]
    assert "Con nota provisional (1)" in moodle.run(BOOK)
    moodle.run(EXPORT)
    assert moodle.gradebook["Estudiante 02"]["estado"] == "ok"


def test_an_export_that_the_teacher_edited_is_not_rewritten(moodle):
    moodle.run(EXPORT)
    Path("subir/mini-moodle.csv").write_text("mía")
    assert "Repite `birnn course export`" in moodle.run(BOOK + PENALTY)
    assert Path("subir/mini-moodle.csv").read_text() == "mía"


def test_delays_that_an_older_folder_read_from_moodle_still_count(moodle):
    path = Path("notas/registro/carpeta/ajustes.json")
    members = {"Estudiante 01 (71)": [{"name": "Estudiante 01", "email": "", "late": 2}]}
    path.write_text(json.dumps({"maximum": 10, "members": members}))
    moodle.run(BOOK + PENALTY)
    assert moodle.gradebook["Estudiante 01"]["puntos"] == "5.6"


def test_exporting_keeps_the_column_of_copies(moodle):
    path = Path("notas/calificaciones.csv")
    path.write_bytes(path.read_bytes().replace(b".html,\r", b".html,otra\r", 1))
    moodle.run(EXPORT + PENALTY)
    assert [row["se_parece_a"] for row in moodle.gradebook.values()] == ["otra", ""]
