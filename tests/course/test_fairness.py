"""El trabajo honrado conserva sus puntos, y ante la duda se pide una revisión."""

import base64
import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from birnn.course.grader.assignments import catalog

COLAB = "from google.colab import drive\ndrive.mount('/content/drive')"
WRONG = "def double(x):\n    return 3 * x"
MOODLE = "Estudiante 01_71_assignsubmission_file/mini.ipynb"
AGAIN = "grade mini entregas.zip -o notas"


def added(source, kind="code", at=0):
    cell = {"cell_type": kind, "source": source, "metadata": {}}
    return lambda content: content["cells"].insert(at, cell)


def results(rows):
    return {name: (r["puntos"], r["por_puntuar"], r["estado"]) for name, r in rows.items()}


def photo(kind):
    buffer = io.BytesIO()
    Image.effect_noise((200, 200), 64).save(buffer, kind)
    return buffer.getvalue()


@pytest.fixture
def given(source):
    """Añade a la fuente una celda de código dada, la primera."""
    content = json.loads(source.read_bytes())
    marks = content["cells"][0]["metadata"]["nbgrader"] | {"grade_id": "dada"}
    cell = {"cell_type": "code", "id": "dada", "source": "TWO = 2", "outputs": []}
    content["cells"].insert(
        0, cell | {"metadata": {"nbgrader": marks}, "execution_count": None}
    )
    source.write_text(json.dumps(content), "utf-8")


def test_lines_that_only_work_in_colab_cost_nothing(teacher, notebook):
    own = added(f"{COLAB}\n%cd /content/drive\nopen('/content/no')\nimport operator")
    double = f"{COLAB}\nimport no_instalado\ndef double(x):\n    return operator.mul(2, x)"
    rows = teacher.grade({"a.ipynb": notebook(own, doble=double)})
    assert results(rows) == {"a": ("7", "3", "ok")}


def test_code_counts_wherever_it_was_written(given, teacher, notebook, in_process):
    needs = "def double(x):\n    return operator.mul(TWO, x)"
    rows = teacher.grade(
        {
            "en-la-dada.ipynb": notebook(dada="import operator\nTWO = 2", doble=needs),
            "al-final.ipynb": notebook(added("import operator", at=99), doble=needs),
            "aparte.ipynb": notebook(added("def double(x): return x + x", at=99), doble=None),
            "cambia-el-dato.ipynb": notebook(dada="import operator\nTWO = 3", doble=needs),
        }
    )
    assert {row["puntos"] for row in rows.values()} == {"7"}


def test_doubtful_loss_waits_for_the_teacher(teacher, notebook):
    double = "import no_instalado\ndef double(x):\n    return no_instalado.twice(x)"
    rows = teacher.grade({"a.ipynb": notebook(doble=double, porque=None)})
    assert results(rows) == {"a": ("4", "3", "por revisar")}
    assert "no_instalado" in rows["a"]["detalle"]
    sheet = Path("notas/respuestas.csv")
    sheet.write_bytes(sheet.read_bytes().replace(b"n),a,3,,", b"n),a,3,2,"))
    assert results(teacher.grade()) == {"a": ("6", "0", "ok")}


def test_photo_pasted_in_colab_is_shown_whole(teacher, notebook, in_process):
    address = f"data:image/png;base64,{base64.b64encode(photo('PNG')).decode()}"
    teacher.grade({"a.ipynb": notebook(porque=f"Mira: ![image.png]({address})")})
    for page in (teacher.page("a"), Path("notas/respuestas.html").read_text("utf-8")):
        assert len(address) > 20_000 and f'<img src="{address}"' in page
        assert page.count(address[30:90]) == 1


def test_answer_outside_its_cell_is_never_a_final_zero(teacher, notebook, in_process):
    blank = notebook(porque=None)
    rows = teacher.grade(
        {
            "foto/mini.ipynb": blank,
            "foto/IMG_1.JPG": photo("JPEG"),
            "pdf/mini.ipynb": blank,
            "pdf/hoja.pdf": b"%PDF-1.7",
            "arriba.ipynb": notebook(added("Dato uno.", "markdown"), porque=None),
            "comentario.ipynb": notebook(added("# Dato dos.", at=99), porque=None),
            "enunciado.ipynb": notebook(pregunta="¿Por qué?\nDato tres.", porque=None),
            "nada.ipynb": blank,
        }
    )
    assert results(rows).pop("nada") == ("7", "0", "ok") and rows.pop("nada")
    assert all(r["por_puntuar"] == "3" and "aparte" in r["estado"] for r in rows.values())
    page = Path("notas/respuestas.html").read_text("utf-8")
    assert all(f"Dato {n}." in page for n in ("uno", "dos", "tres")) and "image/jpeg" in page
    (pdf,) = Path("notas/adjuntos").iterdir()
    assert pdf.read_bytes() == b"%PDF-1.7" and f'href="adjuntos/{pdf.name}"' in page


@pytest.mark.parametrize(
    ("draft", "final"),
    [
        ("a/mini.ipynb", "a/mini-final.ipynb"),
        ("a/z-borrador.ipynb", "a/mini.ipynb"),
        ("a/z.ipynb", "a/mini.ipynb"),
        ("a borrador.ipynb", "a.ipynb"),
        (
            "Submitted files/a/Tarea 2/Version 9/m.ipynb",
            "Submitted files/a/Tarea 2/Version 10/m",
        ),
        ("a/Tarea 2/Versión 1/mini.ipynb", "a/Tarea 2/Versión 2/mini.ipynb"),
    ],
)
def test_final_notebook_is_graded_and_not_the_draft(
    teacher, notebook, in_process, draft, final
):
    long = notebook(doble=WRONG, porque="Un borrador con mucho más texto.")
    other = re.sub(r"\ba\b", "b", final)
    rows = teacher.grade({draft: long, final: notebook(), other: notebook()})
    assert {name: row["puntos"] for name, row in rows.items()} == {"a": "7", "b": "7"}


def test_one_students_teams_folder_is_one_row(teacher, notebook, in_process):
    for version, answer in enumerate([WRONG, "double = lambda x: x + x"], 1):
        Path(f"Eva/Tarea 2/Version {version}").mkdir(parents=True)
        Path(f"Eva/Tarea 2/Version {version}/mini.ipynb").write_bytes(notebook(doble=answer))
    for folder in ("Eva", "Eva/Tarea 2"):
        teacher.run(f"grade mini '{folder}' -o notas")
        assert results(teacher.gradebook) == {"Eva": ("7", "3", "ok")}


def test_student_graded_by_hand_keeps_row_and_marks_in_the_zip(teacher, notebook, in_process):
    Path("suelta.ipynb").write_bytes(notebook(doble=WRONG))
    teacher.run("grade mini suelta.ipynb --student 'estudiante 01' -o notas")
    teacher.mark("2")
    rows = teacher.grade({MOODLE: notebook()})
    assert results(rows) == {"Estudiante 01": ("9", "0", "ok")}
    assert rows["Estudiante 01"]["id"] == "71"


def test_canvas_text_entry_and_then_a_notebook_is_one_row(teacher, notebook, in_process):
    rows = teacher.grade({"gileva_501_text.html": "<p>Mañana la subo.</p>"})
    assert results(rows) == {"gileva": ("", "", "sin cuaderno")}
    rows = teacher.grade({"gileva_LATE_501_90001_mini.ipynb": notebook()})
    assert results(rows) == {"gileva": ("7", "3", "ok")}


def test_drive_notebooks_without_extension_are_one_row_each(teacher, notebook, in_process):
    rows = teacher.grade({"Tarea 2/Eva": notebook(), "Tarea 2/J. Paz": notebook(doble=WRONG)})
    assert {name: row["puntos"] for name, row in rows.items()} == {"Eva": "7", "J. Paz": "5"}


def test_source_and_decimal_comma_are_remembered(teacher, notebook, in_process, monkeypatch):
    Path("entregas.zip").write_bytes(teacher.zipped({"a.ipynb": notebook()}))
    Path("coursework").rename("privadas")
    teacher.run(f"{AGAIN} --source privadas --decimal-comma")
    monkeypatch.chdir("privadas")
    again, sheet = "grade mini ../entregas.zip -o ../notas", Path("../notas/calificaciones.csv")
    teacher.run(again)
    assert b"a;7;10;ok" in sheet.read_bytes()
    teacher.run(f"{again} --decimal-point")
    assert b"a,7,10,ok" in sheet.read_bytes()


def test_feedback_names_the_exercises_and_no_internal_id(teacher, notebook, in_process):
    teacher.grade({"a.ipynb": notebook(lambda nb: nb["cells"].pop(3), doble=WRONG)})
    page = teacher.page("a")
    assert "Prueba 2. ✗ 0 de 2." in page
    assert not [c.id for c in catalog.load("mini").solved if c.points and c.id in page]


def test_the_teacher_decides_what_a_forbidden_library_costs(teacher, source, notebook):
    square = "import numpy\ndef square(x):\n    return numpy.square(x)"
    files = {"a.ipynb": notebook(cuadrado=square, porque=None)}
    content = json.loads(source.read_bytes())
    content["metadata"]["birnn"] = {"libraries": []}
    source.write_text(json.dumps(content))
    row = teacher.grade(files)["a"]
    assert (row["puntos"], row["estado"], row["por_puntuar"]) == ("7", "usa lo prohibido", "4")
    assert "`numpy.square`" in row["detalle"]
    marks = Path("notas/respuestas.csv")
    marks.write_bytes(marks.read_bytes().replace(b"(descuento),a,4,", b"(descuento),a,4,3"))
    row = teacher.grade()["a"]
    assert (row["puntos"], row["por_puntuar"]) == ("4", "0") and "−3" in teacher.page("a")
