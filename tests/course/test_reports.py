from html.parser import HTMLParser
from pathlib import Path

import openpyxl
import pytest

from birnn.course.grader.marks import markup, spreadsheets

AGAIN = "grade mini entregas.zip -o notas"
MARKS = Path("notas/respuestas.csv")
HTML = '<script>alert(1)</script><img src=x onerror="alert(1)">'


@pytest.fixture
def graded(teacher, notebook, in_process):
    teacher.grade({"007.ipynb": notebook(), "=Íñigo.ipynb": notebook()})
    return teacher


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def test_gradebook_is_plain_csv_with_a_bom(graded):
    lines = Path("notas/calificaciones.csv").read_bytes().decode().split("\r\n")
    assert lines[0].startswith("\ufeffestudiante,puntos,maximo,estado,")
    assert lines[2].startswith("'=Íñigo,7,10,ok,7,0,3,")


@pytest.mark.parametrize(("points", "delimiter"), [("2.5", ","), ("2,5", ";"), ("2,50", ",")])
def test_marks_survive_new_rows_and_reruns(graded, notebook, in_process, points, delimiter):
    graded.mark(points, "- Bien; falta un «paso».", delimiter)
    MARKS.write_text(
        MARKS.read_text("utf-8").replace(f"{delimiter}007", f"{delimiter}7"), "utf-8"
    )
    graded.grade({"eva.ipynb": notebook()})
    rows = graded.grade()
    assert [(row["puntos"], row["por_puntuar"]) for row in rows.values()] == [
        ("9.5", "0"),
        ("9.5", "0"),
        ("7", "3"),
    ]
    assert ">- Bien; falta un «paso»." in graded.page("007")
    assert f"{delimiter}x\n" in MARKS.read_text("utf-8") and len(in_process) == 3


def test_decimal_comma(graded):
    graded.mark("2.5")
    graded.run(f"{AGAIN} --decimal-comma")
    assert "007;9,5;10;ok;" in Path("notas/calificaciones.csv").read_text("utf-8")
    assert "007;3;2,5;" in MARKS.read_text("utf-8")


@pytest.mark.parametrize(
    ("points", "encoding", "cause"),
    [
        ("2", "cp1252", "CSV UTF-8"),
        ("3.5", "utf-8", "tiene 3.5 puntos, y vale 3"),
        ("02-may", "utf-8", "fila 2, «02-may»"),
        ("-1", "utf-8", "fila 2"),
        ("nan", "utf-8", "fila 2"),
    ],
)
def test_unusable_marks_are_refused_and_kept(graded, points, encoding, cause):
    graded.mark(points, encoding=encoding)
    before = MARKS.read_bytes()
    assert cause in graded.run(AGAIN, code=1)
    assert MARKS.read_bytes() == before


def test_unquoted_decimal_comma_is_not_read_as_two_columns(graded):
    MARKS.write_bytes(MARKS.read_bytes().replace(b",3,,", b",3,2,5,"))
    assert "comillas" in graded.run(AGAIN, code=1)


def test_changed_answer_is_marked_again(graded, notebook):
    graded.mark("2", "Bien")
    assert graded.grade({"007.ipynb": notebook(cuadrado=None)})["007"]["escritos"] == "2"
    assert graded.grade({"007.ipynb": notebook(porque="Otra.")})["007"]["por_puntuar"] == "3"
    assert "antes: 2 Bien" in graded.rows("respuestas.csv")[0]["aviso"]


def test_edited_gradebook_is_set_aside(graded, notebook):
    graded.grade({"eva.ipynb": notebook()})
    assert not list(Path("notas").glob("*editada*"))
    Path("notas/calificaciones.csv").write_bytes(b"mis notas")
    assert "editada-1" in graded.run(AGAIN)
    assert Path("notas/calificaciones-editada-1.csv").read_bytes() == b"mis notas"


def test_html_stays_text_and_solutions_stay_with_the_teacher(teacher, notebook, in_process):
    name = "<img src=x onerror=alert(1)>"
    text = (
        f"{HTML}\n\n$\\text{{{HTML}}}$ $\\href{{javascript:x}}{{a}}$ [a](javascript:x) "
        "![a](https://example.invalid/a.png)"
    )
    code = f"def double(x):\n    raise ValueError({HTML!r})"
    teacher.grade({f"{name}/<script>.ipynb": notebook(porque=text, doble=code)})
    feedback, answers = teacher.page(name), Path("notas/respuestas.html").read_text("utf-8")
    for page in (feedback, answers):
        assert "&lt;script&gt;" in page and "&lt;img src=x onerror=alert(1)&gt;" in page
        for tag, attributes in tags(page):
            assert tag != "script" and "onerror" not in attributes
            assert "javascript" not in attributes.get("href", "")
            assert attributes.get("src", "data:").startswith("data:")
    assert "Criterio SECRETO" in answers and "SECRETO" not in feedback


def test_saved_outputs_are_shown_but_not_their_html(teacher, notebook, in_process):
    outputs = [
        {"output_type": "stream", "name": "stdout", "text": ["pérdida ", "0.25\n"]},
        {"output_type": "display_data", "data": {"image/png": "AA==\n", "text/html": HTML}},
        {"output_type": "error", "ename": "E", "evalue": "", "traceback": []},
    ]
    teacher.grade({"a.ipynb": notebook(lambda nb: nb["cells"][1].update(outputs=outputs))})
    page = teacher.page("a")
    assert "pérdida 0.25" in page and 'src="data:image/png;base64,AA=="' in page
    assert "alert" not in page


def test_formulas_and_pasted_images_are_shown():
    text = r"$\frac{a}{b} < \alpha$ ![](attachment:mi%20foto.png) $\frac{$"
    page = markup.markdown(text, {"mi foto.png": "data:image/png;base64,AA=="})
    assert {"mfrac", "img"} <= {tag for tag, _ in tags(page)}
    assert "<mo>&lt;</mo><mi>α</mi>" in page


@pytest.mark.parametrize(
    "text",
    [
        "Sea $$a_i * b_i * c$$ la suma.",
        "Queda\n$$\na_i\n- b_i\n$$\ny nada más.",
        "1. Queda\n\n   $$\n   a_i\n   $$",
        "\\begin{align}\na_i &= b_i \\\\\nc &= d\n\\end{align}",
        r"Sea \(a_i\).",
        "| a |\n|---|\n| $a_i$ |",
    ],
)
def test_formulas_as_students_type_them(text):
    page = markup.markdown(text, {})
    assert page.count("<math") == 1 and "<msub>" in page and "$" not in page


def remove_records():
    for path in Path("notas/registro").glob("*.json"):
        path.unlink()


@pytest.mark.parametrize("text", ["Porque sí.", None])
def test_unmarked_rows_leave_with_their_student(teacher, notebook, in_process, text):
    teacher.grade({"ana.ipynb": notebook(porque=text)})
    remove_records()
    teacher.grade({"eva.ipynb": notebook()})
    assert [row["estudiante"] for row in teacher.rows("respuestas.csv")] == ["eva"]


@pytest.mark.parametrize("column", ["puntos", "comentario", "aviso", "mía"])
def test_what_the_teacher_wrote_outlives_its_student(teacher, notebook, in_process, column):
    teacher.grade({"ana.ipynb": notebook()})
    row = teacher.rows("respuestas.csv")[0] | {column: "2"}
    MARKS.write_bytes(spreadsheets.table([list(row), list(row.values())], False))
    remove_records()
    teacher.grade({"eva.ipynb": notebook()})
    assert list(teacher.grade()) == ["eva"]
    assert teacher.rows("respuestas.csv")[0]["aviso"].count("No cuenta") == 1
    teacher.grade({"ana.ipynb": notebook()})
    assert teacher.rows("respuestas.csv")[0] == row


@pytest.mark.parametrize(("points", "student"), [("0", "eva"), ("2", "ana")])
def test_blank_written_answer_says_why(teacher, notebook, in_process, points, student):
    teacher.grade({"ana.ipynb": notebook(porque=None), "eva.ipynb": notebook()})
    assert "Pregunta 1. 0 de 3.</b> Sin responder." in teacher.page("ana")
    teacher.mark(points)
    teacher.grade()
    assert "Sin responder" not in teacher.page(student)


def save_as_workbook(teacher, points, name="respuestas.xlsx"):
    rows, book = teacher.rows("respuestas.csv"), openpyxl.Workbook()
    book.active.append(list(rows[0]))
    for row in rows:
        book.active.append(list((row | {"puntos": points}).values()))
    book.save(Path("notas", name))


def test_marks_saved_as_a_workbook_count_and_can_be_corrected(graded):
    for points, total in [(2.5, "9.5"), (1, "8")]:
        save_as_workbook(graded, points)
        assert graded.grade()["007"]["puntos"] == total
    graded.mark("3")
    assert graded.grade()["007"]["puntos"] == "10"
    save_as_workbook(graded, 2)
    assert "Pon lo mismo en los dos" in graded.run(AGAIN, code=1)


def test_marks_in_a_file_that_is_not_read_are_announced(graded):
    Path("notas/respuestas.ods").write_bytes(b"PK")
    assert "respuestas.ods» no se lee" in graded.run(AGAIN)


def test_sheet_left_open_in_excel(graded, notebook, monkeypatch):
    replace = Path.replace

    def locked(path, target):  # lo que hace Windows con un archivo abierto
        if target.name == MARKS.name:
            raise PermissionError(13, "Acceso denegado")
        return replace(path, target)

    graded.mark("2")
    Path("eva.ipynb").write_bytes(notebook())
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", locked)
        said = graded.run("grade mini eva.ipynb -o notas", code=1)
    assert "respuestas.csv». Si está abierto en Excel, ciérralo" in said
    assert [row["puntos"] for row in graded.grade().values()] == ["9", "9", "7"]
