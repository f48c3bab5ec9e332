import re
import shutil
from pathlib import Path

import pytest

from birnn.course.grader.running import runner

pytestmark = pytest.mark.usefixtures("in_process")
WRONG = "def double(x):\n    return 3 * x"
MOODLE = "Ana Núñez_{}_assignsubmission_file_/mini.ipynb"


def added(source, kind="code"):
    return {"cell_type": kind, "source": source, "metadata": {}}


def result(row):
    return row["puntos"], row["estado"]


@pytest.mark.parametrize(
    ("edit", "detail"),
    [
        (lambda nb: nb["cells"].pop(3), "«Prueba 2» (borrada)"),
        (lambda nb: nb["cells"].append(nb["cells"][5]), "«Prueba 3» (duplicada)"),
        (lambda nb: nb["cells"].append(nb["cells"][1]), "«Respuesta 1» (duplicada)"),
        (lambda nb: nb["cells"][3].update(source="double = lambda x: 2 * x"), "2» (editada)"),
        (lambda nb: nb["cells"][3].update(source="", cell_type="raw"), "2» (editada)"),
    ],
)
def test_altered_cells_neither_help_nor_hurt(teacher, notebook, edit, detail):
    rows = teacher.grade({"a.ipynb": notebook(edit, doble=WRONG), "b.ipynb": notebook(edit)})
    assert result(rows["a"]) == ("5", "celdas alteradas")
    assert result(rows["b"]) == ("7", "celdas alteradas")
    assert detail in rows["a"]["detalle"]


def test_points_come_from_the_source(teacher, notebook):
    def inflate(content):
        content["cells"][2]["metadata"]["nbgrader"]["points"] = 50
        content["cells"][1]["metadata"]["nbgrader"].update(solution=False, grade=True, points=9)

    assert teacher.grade({"a.ipynb": notebook(inflate)})["a"]["puntos"] == "7"


def test_notebooks_as_editors_leave_them(teacher, notebook):
    def anonymous(content):
        content["metadata"] = {}
        content["cells"] = [added(c["source"], c["cell_type"]) for c in content["cells"]]

    helper = "def double(x):\n    return twice(x)"
    rows = teacher.grade(
        {
            "bom.ipynb": b"\xef\xbb\xbf" + notebook(),
            "sin-metadatos.ipynb": notebook(anonymous),
            "sin-extensión/tarea": notebook(),
            "ayudante.ipynb": notebook(
                lambda nb: nb["cells"].insert(0, added("twice = lambda x: 2 * x")), doble=helper
            ),
            "debajo.ipynb": notebook(
                lambda nb: nb["cells"].append(added("Aquí va.", "markdown")), porque=None
            ),
        }
    )
    assert [(row["puntos"], row["por_puntuar"]) for row in rows.values()] == [("7", "3")] * 5


def test_nobody_is_lost_or_gets_a_silent_zero(teacher, notebook):
    blank = notebook(doble=None, cuadrado=None, porque=None)
    other = b'{"cells": [], "metadata": {"birnn": {"assignment": "celdas"}}}'
    rows = teacher.grade(
        {
            "blanco/mini.ipynb": blank,
            "dos/mini.ipynb": notebook(),
            "dos/mini (1).ipynb": blank,
            "guardado/mini.ipynb": notebook(doble=WRONG),
            "guardado/.ipynb_checkpoints/mini-checkpoint.ipynb": notebook(),
            "cortado/mini.ipynb": notebook()[:300],
            "lista/mini.ipynb": b"[1]",
            "zip/mini.zip": b"PK",
            "otra/mini.ipynb": other,
            "pdf/mini.pdf": b"%PDF",
            "tarea (1).ipynb": notebook(),
            MOODLE.format(1): notebook(),
            MOODLE.format(2): notebook(doble=WRONG),
        }
    )
    assert {name: result(row) for name, row in rows.items()} == {
        "blanco": ("0", "ok"),
        "dos": ("7", "varios cuadernos"),
        "guardado": ("5", "ok"),
        "cortado": ("", "archivo dañado"),
        "lista": ("", "archivo dañado"),
        "zip": ("", "archivo dañado"),
        "otra": ("", "otra tarea"),
        "pdf": ("", "sin cuaderno"),
        "tarea (1)": ("7", "sin nombre"),
        "Ana Núñez (1)": ("7", "nombre repetido"),
        "Ana Núñez (2)": ("5", "nombre repetido"),
    }
    assert "Sin responder" in rows["blanco"]["detalle"] and rows["blanco"]["por_puntuar"] == "0"
    assert all(row["detalle"] for row in rows.values() if row["estado"] != "ok")
    assert len(list(Path("notas/comentarios").iterdir())) == len(rows)


def test_copy_handed_out_before_the_source_changed(teacher, notebook, source):
    teacher.grade({"a.ipynb": notebook()})
    text = source.read_text("utf-8").replace("Calcula", "Halla").replace("== 9", "== 10")
    source.write_text(text, "utf-8")
    rows = teacher.grade({"b.ipynb": notebook()})
    assert result(rows["a"]) == ("7", "desactualizada")
    assert result(rows["b"]) == ("3", "otra versión")
    assert result(teacher.grade({"a.ipynb": notebook()})["a"]) == ("3", "otra versión")


def test_late_submission_keeps_the_rest_and_survives_a_rerun(teacher, notebook, in_process):
    first = teacher.grade({MOODLE.format(1): notebook(doble=WRONG), "eva.ipynb": notebook()})
    Path("mini.ipynb").write_bytes(notebook())
    assert "sustituye" in teacher.run("grade mini mini.ipynb --student 'ana nuñez' -o notas")
    rows = teacher.grade()
    assert list(rows) == ["Ana Núñez", "eva"] and len(in_process) == 3
    assert result(rows["Ana Núñez"]) == ("7", "ok") and rows["eva"] == first["eva"]


def test_late_submission_of_unclear_author_replaces_nobody(teacher, notebook):
    teacher.grade({MOODLE.format(1): notebook(), MOODLE.format(2): notebook()})
    Path("mini.ipynb").write_bytes(notebook())
    line = "grade mini mini.ipynb -o notas"
    assert "«Ana Núñez (2)»" in teacher.run(f"{line} --student 'Ana Núñez'", code=1)
    teacher.run(line)
    Path("mini.ipynb").write_bytes(notebook(doble=WRONG))
    assert "--student" in teacher.run(line, code=1)
    assert [row["puntos"] for row in teacher.gradebook.values()] == ["7"] * 3


def test_interrupted_run_continues_and_changes_no_submission(
    teacher, notebook, in_process, monkeypatch
):
    Path("entregas").mkdir()
    for name in "abc":
        Path(f"entregas/{name}.ipynb").write_bytes(notebook())
    execute = runner.execute

    def interrupt(*args):
        if in_process:
            raise KeyboardInterrupt
        return execute(*args)

    monkeypatch.setattr(runner, "execute", interrupt)
    assert "repite la orden" in teacher.run("grade mini entregas -o notas --jobs 1", code=130)
    monkeypatch.setattr(runner, "execute", execute)
    teacher.run("grade mini entregas -o notas --jobs 1")
    assert len(in_process) == len(teacher.gradebook) == 3
    assert [path.read_bytes() for path in Path("entregas").iterdir()] == [notebook()] * 3


def test_records_of_the_first_format_are_still_read(teacher, notebook):
    Path("notas/registro").mkdir(parents=True)
    stored = Path(shutil.copy(Path(__file__).with_name("record-v1.json"), "notas/registro"))
    assert teacher.grade({"b.ipynb": notebook()})["Eva"]["puntos"] == "5"
    text = stored.read_text("utf-8")
    for old, new, cause in [
        ('"format_version": 1', '"format_version": 99', "más reciente"),
        ('"assignment": "mini"', '"assignment": "celdas"', "ya tiene las notas de «celdas»"),
        ("{", "", "está dañado"),
    ]:
        stored.write_text(text.replace(old, new), "utf-8")
        assert cause in teacher.run("grade mini entregas.zip -o notas", code=1)


@pytest.mark.parametrize("name", ["Ana", "nunez", "Nuñes"])
def test_new_row_is_announced_with_the_similar_names(teacher, notebook, name):
    teacher.grade({MOODLE.format(1): notebook(), "Eva Gil.ipynb": notebook()})
    Path("tarde.ipynb").write_bytes(notebook())
    line = "grade mini tarde.ipynb -o notas --student"
    said = teacher.run(f"{line} '{name}'")
    assert f"fila nueva: «{name}». Se parece a «Ana Núñez (1)». " in said
    Path(re.search("borra «(.+?)»", said)[1]).unlink()
    assert "fila nueva" not in teacher.run(f"{line} 'Ana Núñez'")
    assert list(teacher.gradebook) == ["Ana Núñez", "Eva Gil"]
    assert "fila nueva: «Luis Paz».\n" in teacher.run(f"{line} 'Luis Paz'")


def test_blank_student_name_does_not_undo_a_late_submission(teacher, notebook):
    teacher.grade({"ana.ipynb": notebook(doble=WRONG)})
    Path("tarde.ipynb").write_bytes(notebook())
    teacher.run("grade mini tarde.ipynb --student ana -o notas")
    assert teacher.grade(options="--student ' '")["ana"]["puntos"] == "7"


def test_limits_are_remembered_and_lost_points_are_announced(teacher, notebook, monkeypatch):
    execute, used = runner.execute, []

    def slow(sources, files, limits, stop):
        used.append((limits.seconds, limits.megabytes))
        if limits.seconds < 30:
            sources = [code.replace("x * x", "None") for code in sources]
        return execute(sources, files, limits, stop)

    monkeypatch.setattr(runner, "execute", slow)
    teacher.grade({"ana.ipynb": notebook()}, "--timeout 40 --memory 500")
    again = "grade mini entregas.zip -o notas"
    assert "última vez: --timeout 40 --memory 500" in teacher.run(again)
    Path("eva.ipynb").write_bytes(notebook())
    assert "bajan" not in teacher.run("grade mini eva.ipynb -o notas")
    assert used == [(40, 500)] * 2 and teacher.gradebook["ana"]["puntos"] == "7"
    said = teacher.run(f"{again} --timeout 20")
    assert "cambian a --timeout 20 --memory 500" in said
    assert "bajan los puntos automáticos de «ana», de 7 a 3." in said
    Path("notas/registro/carpeta/ajustes.json").write_bytes(b"\xff")
    assert "está dañado" in teacher.run(again, code=1)
