"""El libro de notas lo escribe XlsxWriter, y aquí lo lee otra biblioteca."""

import re
from pathlib import Path

import openpyxl
import pytest

pytestmark = pytest.mark.usefixtures("in_process")
WRONG = "def double(x):\n    return 3 * x"
ROSTER = (
    "Nombre;Apellido(s);Dirección de correo\nEstudiante;01;e1@example.invalid\n"
    "Estudiante;02;e2@example.invalid\n=1+1;<b>03;e3@example.invalid\n"
)
LINE = "gradebook notas --roster lista.csv -o curso.xlsx"


def sheet(name):
    book = openpyxl.load_workbook("curso.xlsx", data_only=True)
    header, *rows = book[name].iter_rows(values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def column(name, of="Notas"):
    return [row[name] for row in sheet(of)]


@pytest.fixture
def course(teacher, notebook):
    """01 tiene 9 de 10; 02, 7 de 10 y dos días de retraso; 03 no entregó."""
    Path("lista.csv").write_text(ROSTER, "utf-8")
    Path("examen.csv").write_text(
        "estudiante,puntos,maximo\nEstudiante 01,10,20\n02 Estudiante,20,20\n", "utf-8"
    )
    Path("tarde.ipynb").write_bytes(notebook(doble=WRONG))
    teacher.grade({"Estudiante 01_71_assignsubmission_file/mini.ipynb": notebook()})
    teacher.run("grade mini tarde.ipynb --student 'estudiante 02' --late 2 -o notas")
    teacher.mark("2", "=HYPERLINK(1)")
    return teacher


@pytest.mark.parametrize(
    ("options", "grades"),
    [
        ("", [9, 7, 0]),
        ("--scale 0-20 --late-penalty 10", [18, 11.2, 0]),
        ("--scale 1-7", [6.4, 5.2, 1]),
        ("--scale 1-7 --pass 60=4 --late-penalty 25", [6.25, 2.75, 1]),
        ("examen.csv --weight mini=75 --weight examen=25", [8, 7.75, 0]),
    ],
)
def test_course_total_worked_by_hand(course, options, grades):
    assert "No entregaron nada (1): «=1+1 <b>03»" in course.run(f"{LINE} {options}")
    assert column("Nota") == pytest.approx(grades)


def test_an_exam_as_a_spreadsheet_saves_it(course):
    Path("examen.csv").write_text(
        "sep=|\nExamen de marzo\n\nEstudiante|Puntos|Máximo\nEstudiante 01|1,0E+01|20\n"
        "Estudiante 02|20|20\nPromedio|15|20\n",
        "utf-8",
    )
    course.run(f"{LINE} examen.csv")
    assert column("examen (%)") == [50, 100, 0]


def test_formulas_give_the_results_stored_with_them(course):
    course.run(f"{LINE} examen.csv --scale 1-7 --pass 70=4 --late-penalty 30")
    live, stored = (openpyxl.load_workbook("curso.xlsx", data_only=d) for d in (False, True))
    functions = {"IF": lambda c, a, b: a if c else b, "MAX": max, "ROUND": round}
    formulas = [c for s in live for row in s.rows for c in row if c.data_type == "f"]
    for cell in formulas:

        def value(match, here=cell.parent.title):
            return str(stored[match[1] or here][match[2] + match[3]].value or 0)

        text = re.sub(r"(?:(\w+)!)?\$?([A-Z])\$?(\d+)", value, cell.value[1:])
        if "/0" not in text:  # la rama que IF no evalúa
            expected = stored[cell.parent.title][cell.coordinate].value
            assert eval(text, functions) == pytest.approx(expected)
    assert len(formulas) == 3 * (2 + 2 + 2)  # y ningún nombre ni comentario


def test_sheets_say_who_is_missing_and_how_each_exercise_went(course):
    course.run(LINE)
    assert column("Estudiante") == ["Estudiante 01", "Estudiante 02", "=1+1 <b>03"]
    assert column("Sin entregar") == [None, None, "mini"]
    assert column("Comentarios", "Entregas") == ["=HYPERLINK(1)"] * 2 + [None]
    assert column("Media", "Ejercicios") == [1, 1, 4, 2]
    assert column("Con 0", "Ejercicios") == [0, 1, 0, 0]


def test_provisional_and_unlisted_students_are_flagged(course, notebook):
    course.grade({"Oyente.ipynb": notebook()})
    assert "no se sabe quiénes son en la lista (1): «Oyente»" in course.run(LINE)
    assert column("Avisos")[3] == "provisional en mini; no se sabe quién es en la lista"


def test_namesakes_and_delays_come_from_moodles_worksheet(teacher, notebook):
    Path("lista.csv").write_text(
        "Identifier,Full name,Email address,Status,Grade,Last modified (grade)\n"
        "Participant 1,Estudiante 01,a@example.invalid,Submitted - 1 day 2 hours late,,-\n"
        "Participant 2,Estudiante 01,b@example.invalid,Submitted for grading,,-\n"
    )
    name = "Estudiante 01_{}_assignsubmission_file/mini.ipynb".format
    teacher.grade({name(1): notebook(), name(2): notebook(doble=WRONG)})
    teacher.run(f"{LINE} --late-penalty 10")
    assert column("Nota") == pytest.approx([5.6, 5])


def test_canvas_students_are_found_by_their_number(teacher, notebook):
    Path("lista.csv").write_text(
        'Student,ID,Section\n"01, Estudiante",501,A\n"01, Estudiante",502,A\n'
    )
    teacher.grade({"01estudiante_LATE_502_90001_mini.ipynb": notebook()})
    teacher.run(f"{LINE} --late-penalty 50")
    assert column("Nota") == [0, 3.5]


def test_workbook_that_the_teacher_saved_is_not_overwritten(course):
    course.run(LINE)
    course.run(LINE)
    openpyxl.load_workbook("curso.xlsx").save("curso.xlsx")
    before = Path("curso.xlsx").read_bytes()
    assert "puede llevar cambios tuyos" in course.run(LINE, code=1)
    assert Path("curso.xlsx").read_bytes() == before


def test_bad_arguments_are_explained(course):
    Path("alemán.csv").write_text("Vorname,Nachname\nEstudiante,01\n")
    for options, cause in {
        "--scale 7-1": "--scale espera",
        "--pass 60=11": "--pass espera",
        "--weight otra=1": "Las tareas: mini",
        "examen.csv --weight mini=1": "a cada tarea",
        "coursework": "no es una carpeta de notas",
        "lista.csv": "faltan las columnas",
        "--roster alemán.csv": "idioma",
        "-o curso.csv": "es un .xlsx",
    }.items():
        assert cause in course.run(f"{LINE} {options}", code=1)
    assert not Path("curso.xlsx").exists()
